import type { Grid, Pair } from '../field/grid';
import type { Rect } from '../field/rect';

export type Axes = readonly [xs: Float64Array, zs: Float64Array];

/** The x of each column of `rect` and the z of each row, in metres, plus `offset`. */
export function axesOf({ cellSize }: Pick<Grid, 'cellSize'>, rect: Rect, offset: Pair = [0, 0]): Axes {
  return [
    new Float64Array(rect.width).map((_, i) => (rect.column + i) * cellSize[0] + offset[0]),
    new Float64Array(rect.height).map((_, j) => (rect.row + j) * cellSize[1] + offset[1]),
  ];
}
