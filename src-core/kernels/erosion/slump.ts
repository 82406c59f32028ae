import type { Grid } from '../../field/grid';
import instantiate from './slump.as.ts?wasm';

/** Land, and the volume per metre that has crossed into each sample from its east and its south neighbour. */
export interface Slide {
  readonly grid: Grid;
  readonly heights: Float32Array;
  readonly fluxX: Float32Array;
  readonly fluxZ: Float32Array;
}

export interface Repose {
  /** The steepest slope that stands, as rise over run. */
  readonly limit: number;
  /** About how far material gets. Infinity lets it settle. */
  readonly reach: number;
}

/** Brings the flux closer to the least that leaves no slope too steep. */
export type Slump = (slide: Slide, repose: Repose, rounds: number) => void;

/** The share of its last change that the flux makes again, which carries it across the land much sooner. */
export const MOMENTUM = 0.92;

/** The longest stable step, and the share of the flux that outlasts one. */
export function stepOf({ cellSize: [x, z] }: Grid, { reach }: Repose): { stride: number; retained: number } {
  const stride = 1 / (4 / (x * x) + 4 / (z * z));
  return { stride, retained: 1 / (1 + stride / (reach * reach)) };
}

interface Kernel {
  begin(columns: number, rows: number): number;
  relax(rounds: number, perX: number, perZ: number, stride: number, limit: number, kept: number, push: number): void;
}

let started: ReturnType<typeof instantiate<Kernel>> | undefined;

export const slump: Slump = ({ grid, heights, fluxX, fluxZ }, repose, rounds) => {
  const kernel = (started ??= instantiate<Kernel>());
  const at = kernel.begin(grid.width, grid.height);
  const array = (index: number): Float32Array =>
    new Float32Array(kernel.memory.buffer, at + index * heights.byteLength, heights.length);
  [heights, fluxX, fluxZ].forEach((values, index) => array(index).set(values));
  const { stride, retained } = stepOf(grid, repose);
  kernel.relax(rounds, 1 / grid.cellSize[0], 1 / grid.cellSize[1], stride, repose.limit, retained, MOMENTUM);
  fluxX.set(array(1));
  fluxZ.set(array(2));
};

/** What the flux adds to each sample. What one gains another loses, so the sum is 0 whatever the flux is. */
export function gainsOf({ grid, fluxX, fluxZ }: Omit<Slide, 'heights'>): Float32Array {
  const { width, cellSize } = grid;
  const [perX, perZ] = [1 / cellSize[0], 1 / cellSize[1]];
  const gains = new Float32Array(fluxX.length);
  for (let i = 0; i < gains.length; i++) {
    gains[i] = (fluxX[i] - (i > 0 ? fluxX[i - 1] : 0)) * perX + (fluxZ[i] - (i < width ? 0 : fluxZ[i - width])) * perZ;
  }
  return gains;
}
