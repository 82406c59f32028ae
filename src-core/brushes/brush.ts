import type { Point } from '../field/grid';
import type { Dab } from './dab';
import type { SculptCanvas } from './sculpt-canvas';

export interface StrokeStart {
  readonly point: Point;
  readonly invert: boolean;
}

/** Begins a stroke, and returns what each of its dabs does. */
export type Brush = (canvas: SculptCanvas, start: StrokeStart) => (dab: Dab) => void;
