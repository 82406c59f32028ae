import type { Patch, Rect } from '../field/rect';
import type { Axis, Mapping } from '../field/resample';
import { clamp } from '../maths';

/** The coarse samples that `enlarge` reads for `rect`. */
export function coarseRect([columns, rows]: Mapping, rect: Rect): Rect {
  const before = ({ start, step }: Axis, index: number): number => Math.floor(start + index * step);
  const column = before(columns, rect.column) - 1;
  const row = before(rows, rect.row) - 1;
  return {
    column,
    row,
    width: before(columns, rect.column + rect.width - 1) + 3 - column,
    height: before(rows, rect.row + rect.height - 1) + 3 - row,
  };
}

/** For each of `count` fine samples, the four coarse ones around it and the weights of the cubic through them. */
function tapsOf(axis: Axis, first: number, count: number, origin: number, known: number): [Int32Array, Float64Array] {
  const indices = new Int32Array(4 * count);
  const weights = new Float64Array(4 * count);
  for (let i = 0; i < count; i++) {
    const position = axis.start + (first + i) * axis.step;
    const whole = Math.floor(position);
    const t = position - whole;
    for (let k = 0; k < 4; k++) indices[4 * i + k] = clamp(whole + k - 1 - origin, 0, known - 1);
    weights[4 * i] = (-t * (t - 1) * (t - 2)) / 6;
    weights[4 * i + 1] = ((t + 1) * (t - 1) * (t - 2)) / 2;
    weights[4 * i + 2] = (-(t + 1) * t * (t - 2)) / 2;
    weights[4 * i + 3] = ((t + 1) * t * (t - 1)) / 6;
  }
  return [indices, weights];
}

/**
 * Fills `rect` from a coarse copy of a smooth surface. The error falls with the fourth power of the coarse spacing,
 * which `samplePatch` gives up so that cliffs do not ring.
 */
export function enlarge(coarse: Patch, mapping: Mapping, rect: Rect): Float32Array {
  const { width, height } = rect;
  const [columns, across] = tapsOf(mapping[0], rect.column, width, coarse.column, coarse.width);
  const [rows, down] = tapsOf(mapping[1], rect.row, height, coarse.row, coarse.height);
  const lines = Array.from({ length: coarse.height }, (_, row) => {
    const line = new Float64Array(width);
    const start = row * coarse.width;
    for (let k = 0; k < 4 * width; k++) line[k >> 2] += across[k] * coarse.data[start + columns[k]];
    return line;
  });
  const result = new Float32Array(width * height);
  for (let j = 0; j < height; j++) {
    const [a, b, c, d] = [0, 1, 2, 3].map((k) => lines[rows[4 * j + k]]);
    const [wa, wb, wc, wd] = down.subarray(4 * j, 4 * j + 4);
    for (let i = 0; i < width; i++) result[j * width + i] = wa * a[i] + wb * b[i] + wc * c[i] + wd * d[i];
  }
  return result;
}
