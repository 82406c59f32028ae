import { z } from 'zod';
import { TILE } from '../field/tiles';

/** A tile in a message. */
export const tile = z.instanceof<new () => Float32Array>(Float32Array).refine((values) => values.length <= TILE * TILE);
