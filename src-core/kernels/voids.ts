import { bilinear } from '../field/surface';
import type { Size } from '../field/grid';
import { clamp } from '../maths';

const SWEEPS = 24;

/** Half as many samples each way, each the mean of the known ones that it covers. */
function halve(values: Float32Array, { width, height }: Size, half: Size): Float32Array {
  const sums = new Float32Array(half.width * half.height);
  const counts = new Uint8Array(sums.length);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at++) {
      if (Number.isNaN(values[at])) continue;
      const block = (row >> 1) * half.width + (column >> 1);
      sums[block] += (values[at] - sums[block]) / ++counts[block];
    }
  }
  return sums.map((mean, block) => (counts[block] > 0 ? mean : NaN));
}

export function countVoids(values: Float32Array): number {
  let count = 0;
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) count++;
  return count;
}

/**
 * Replaces each NaN, in place, with a membrane stretched over the hole, which stays within the known heights.
 * A coarser copy gives the first guess, so a wide hole needs no more sweeps than a narrow one.
 * It yields between sweeps, so that the caller can pause or stop. At least one value must be known.
 */
export function* fillVoids(values: Float32Array, size: Size): Generator<void> {
  const { width, height } = size;
  const voids = new Uint32Array(countVoids(values));
  if (voids.length === 0) return;
  if (voids.length === values.length) throw new RangeError('There is no known value to fill from');
  for (let at = 0, found = 0; at < values.length; at++) if (Number.isNaN(values[at])) voids[found++] = at;

  const half = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
  const coarse = halve(values, size, half);
  yield* fillVoids(coarse, half);
  const readCoarse = (column: number, row: number): number => coarse[row * half.width + column];
  for (const at of voids) {
    const column = clamp((at % width) / 2 - 0.25, 0, half.width - 1);
    values[at] = bilinear(readCoarse, column, clamp(Math.floor(at / width) / 2 - 0.25, 0, half.height - 1));
  }

  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    yield;
    for (let i = 0; i < voids.length; i++) {
      // Sweeps go both ways in turn, so that the fill leans to neither side.
      const at = voids[sweep % 2 ? voids.length - 1 - i : i];
      const column = at % width;
      const west = values[column > 0 ? at - 1 : at];
      const east = values[column < width - 1 ? at + 1 : at];
      const north = values[at >= width ? at - width : at];
      const south = values[at + width < values.length ? at + width : at];
      values[at] = (west + east + north + south) / 4;
    }
  }
}
