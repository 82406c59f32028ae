import type { Pair } from '../field/grid';
import type { Rect } from '../field/rect';

/** Gives the place of a terrain's sample on something that is moved, turned and scaled. */
export type Locator = (column: number, row: number) => Pair;

export function cornersOf(locate: Locator, { column, row, width, height }: Rect): Pair[] {
  const [east, south] = [column + width - 1, row + height - 1];
  return [locate(column, row), locate(east, row), locate(column, south), locate(east, south)];
}

/** `value` at the place of each sample of `rect`. */
export function valuesOver(locate: Locator, rect: Rect, value: (u: number, v: number) => number): Float32Array {
  const result = new Float32Array(rect.width * rect.height);
  for (let j = 0, at = 0; j < rect.height; j++) {
    const [u, v] = locate(rect.column, rect.row + j);
    const [nextU, nextV] = locate(rect.column + 1, rect.row + j);
    for (let i = 0; i < rect.width; i++) result[at++] = value(u + i * (nextU - u), v + i * (nextV - v));
  }
  return result;
}
