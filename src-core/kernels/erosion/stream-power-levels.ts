import { extentOf, resizeGrid, type Grid, type Size } from '../../field/grid';
import { clamp, lerp } from '../../maths';

const FEWEST_SAMPLES = 9;
/** How far `rescaleBent` moves the land at most, in the source's cells. */
const BEND = 0.9;

/** Grids over the same land, coarsest first and `grid` last. Cells halve from about `coarsestCell` metres. */
export function levelsOf(grid: Grid, coarsestCell: number): Grid[] {
  const [across, down] = extentOf(grid);
  const levels = [grid];
  for (let cell = 2 * Math.min(...grid.cellSize); cell < coarsestCell * Math.SQRT2; cell *= 2) {
    const width = Math.min(grid.width, Math.round(across / cell) + 1);
    const height = Math.min(grid.height, Math.round(down / cell) + 1);
    if (Math.min(width, height) < FEWEST_SAMPLES) break;
    levels.unshift(resizeGrid(grid, { width, height }));
  }
  return levels;
}

/** Bilinear resampling. `shifts` move the place that each sample is read from, in the source's cells. */
export function rescale(values: Float32Array, from: Size, to: Size, shifts?: readonly Float32Array[]): Float32Array {
  const result = new Float32Array(to.width * to.height);
  const [lastColumn, lastRow] = [from.width - 1, from.height - 1];
  const [stepX, stepZ] = [lastColumn / (to.width - 1), lastRow / (to.height - 1)];
  for (let row = 0, i = 0; row < to.height; row++) {
    for (let column = 0; column < to.width; column++, i++) {
      const x = clamp(column * stepX + (shifts ? shifts[0][i] : 0), 0, lastColumn);
      const z = clamp(row * stepZ + (shifts ? shifts[1][i] : 0), 0, lastRow);
      const left = Math.min(Math.floor(x), lastColumn - 1);
      const top = Math.min(Math.floor(z), lastRow - 1);
      const at = top * from.width + left;
      const north = lerp(values[at], values[at + 1], x - left);
      const south = lerp(values[at + from.width], values[at + from.width + 1], x - left);
      result[i] = lerp(north, south, z - top);
    }
  }
  return result;
}

/** Resamples with a random warp, so that a valley along the coarse grid does not stay straight. */
export function rescaleBent(values: Float32Array, from: Size, to: Size, random: () => number): Float32Array {
  const knots = { width: Math.ceil(from.width / 2), height: Math.ceil(from.height / 2) };
  const shifts = (): Float32Array => {
    const draws = new Float32Array(knots.width * knots.height).map(() => (2 * random() - 1) * BEND);
    return rescale(draws, knots, to);
  };
  return rescale(values, from, to, [shifts(), shifts()]);
}
