import type { Simulation } from '../../layers/simulation';
import { streamPower, type StreamPower } from './stream-power';

export type Erosion = StreamPower & { gullies: number; slumpAngle: number };

export const erode: Simulation<Erosion> = streamPower;
