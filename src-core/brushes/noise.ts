import { newPatch, type Rect } from '../field/rect';
import { fractalNoise } from '../kernels/noise/fractal';
import type { Fractal } from '../kernels/noise/plan';
import type { Brush } from './brush';
import { inSamples, patchOf, valueBetween } from './sampling';
import { inverseOf, middleOf } from './symmetry';

/** The range of heights that a dab at full strength adds, for each metre of grain. */
const RISE = 0.08;

/** The first and the number of whole positions that cover what a linear `position` gives over `rect`. */
function spanUnder({ column, row, width, height }: Rect, position: (i: number, j: number) => number): [number, number] {
  const corners = [column, column + width - 1].flatMap((i) => [position(i, row), position(i, row + height - 1)]);
  const first = Math.floor(Math.min(...corners));
  return [first, Math.ceil(Math.max(...corners)) - first + 1];
}

/** Adds bumps and hollows about `grain` metres wide. They are fixed to the land, so inverting takes them away again. */
export function noise(grain: number, seed: number): Brush {
  const fractal: Fractal = {
    seed,
    featureSize: grain,
    height: 1,
    octaves: 4,
    lacunarity: 2,
    gain: 0.45,
    basis: 'simplex',
    style: 'plain',
    warp: 0,
    tileable: false,
    offset: [0, 0],
  };
  return ({ grid, add }, { invert }) => {
    const scale = grain * (invert ? -RISE : RISE);
    const [middleColumn, middleRow] = inSamples(grid, middleOf(grid));
    const aspect = grid.cellSize[1] / grid.cellSize[0];

    return {
      // Each copy reads the noise where the stroke itself passed, which may be beyond the grid.
      read({ mirror, weights }) {
        const [xx, xz, zx, zz] = inverseOf(mirror);
        const columnOf = (i: number, j: number): number =>
          middleColumn + xx * (i - middleColumn) + xz * (j - middleRow) * aspect;
        const rowOf = (i: number, j: number): number =>
          middleRow + (zx * (i - middleColumn)) / aspect + zz * (j - middleRow);
        const [column, width] = spanUnder(weights, columnOf);
        const [row, height] = spanUnder(weights, rowOf);
        const rect = { column, row, width, height };
        const pattern = newPatch(rect, fractalNoise(fractal, grid, rect));
        return patchOf(weights, (i, j) => scale * (valueBetween(pattern, columnOf(i, j), rowOf(i, j)) - 0.5)).data;
      },
      write: add,
    };
  };
}
