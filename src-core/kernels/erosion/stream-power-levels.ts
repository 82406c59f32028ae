import { extentOf, resizeGrid, type Grid, type Size } from '../../field/grid';
import { clamp, lerp } from '../../maths';
import { chanceAt } from './drainage';

/** Grids over the same land, coarsest first and `grid` last. Cells halve from about `coarsestCell` metres. */
export function levelsOf(grid: Grid, coarsestCell: number): Grid[] {
  const [across, down] = extentOf(grid);
  const levels = [grid];
  for (let cell = 2 * Math.min(...grid.cellSize); cell < coarsestCell * Math.SQRT2; cell *= 2) {
    const width = Math.min(grid.width, Math.round(across / cell) + 1);
    const height = Math.min(grid.height, Math.round(down / cell) + 1);
    if (Math.min(width, height) < 9) break;
    levels.unshift(resizeGrid(grid, { width, height }));
  }
  return levels;
}

/** Bilinear resampling. Each sample is read from up to `jitter` source cells away, which bends straight valleys. */
export function rescale(values: Float32Array, from: Size, to: Size, jitter = 0, salt = 0): Float32Array {
  const result = new Float32Array(to.width * to.height);
  const [lastColumn, lastRow] = [from.width - 1, from.height - 1];
  const [stepX, stepZ] = [lastColumn / (to.width - 1), lastRow / (to.height - 1)];
  const shifts = (axis: number): Float32Array =>
    rescale(
      values.map((_, i) => (2 * chanceAt(i, salt + axis * 0x51ed27) - 1) * jitter),
      from,
      to,
    );
  const [shiftsX, shiftsZ] = jitter > 0 ? [shifts(1), shifts(2)] : [result, result];
  for (let row = 0, i = 0; row < to.height; row++) {
    for (let column = 0; column < to.width; column++, i++) {
      const x = clamp(column * stepX + shiftsX[i], 0, lastColumn);
      const z = clamp(row * stepZ + shiftsZ[i], 0, lastRow);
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
