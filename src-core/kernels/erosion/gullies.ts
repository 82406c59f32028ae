import type { Grid } from '../../field/grid';
import { boxBlur } from '../blur';

/** Each round's water follows the cuts of the round before, which gathers it into branches. */
const ROUNDS = 2;
/** The deepest cut, in the falls of the land from one sample to the next. */
const DEPTH = 5.5;
/** The samples that must drain through a place for it to be cut half as deep as that. */
const HALF_AREA = 14;
const ROUGHNESS = 1.4;
const COLUMNS = [-1, 0, 1, -1, 1, -1, 0, 1];
const ROWS = [-1, -1, -1, 0, 0, 1, 1, 1];

interface Routes {
  /** For each sample, the share of its water that goes to each of its eight neighbours. */
  readonly shares: Float64Array;
  /** Every sample, after all that drain into it. */
  readonly order: Int32Array;
  readonly areas: Float64Array;
}

/** Water is shared among the lower neighbours, so that it changes smoothly with the land and breaks no ties. */
function route({ width, height, cellSize }: Grid, offsets: Int32Array, land: Float64Array, level: number): Routes {
  const perLength = COLUMNS.map((column, k) => 1 / Math.hypot(column * cellSize[0], ROWS[k] * cellSize[1]) / level);
  const shares = new Float64Array(8 * land.length);
  const waiting = new Uint8Array(land.length);
  for (let row = 1; row < height - 1; row++) {
    for (let i = row * width + 1; i < (row + 1) * width - 1; i++) {
      let total = 1;
      for (let k = 0; k < 8; k++) {
        const slope = (land[i] - land[i + offsets[k]]) * perLength[k];
        if (slope <= 0) continue;
        const cube = slope * slope * slope;
        total += shares[8 * i + k] = cube * cube;
      }
      const scale = 1 / total;
      for (let k = 0; k < 8; k++) if ((shares[8 * i + k] *= scale) > 0) waiting[i + offsets[k]]++;
    }
  }
  const order = new Int32Array(land.length);
  const areas = new Float64Array(land.length).fill(1);
  let count = 0;
  for (let i = 0; i < land.length; i++) if (waiting[i] === 0) order[count++] = i;
  for (let next = 0; next < count; next++) {
    const i = order[next];
    for (let k = 0; k < 8; k++) {
      if (shares[8 * i + k] === 0) continue;
      areas[i + offsets[k]] += areas[i] * shares[8 * i + k];
      if (--waiting[i + offsets[k]] === 0) order[count++] = i + offsets[k];
    }
  }
  return { shares, order, areas };
}

function fallsOf({ width, height, cellSize }: Grid, heights: Float32Array): Float32Array {
  const step = Math.min(...cellSize);
  const falls = heights.map((_, i) => {
    const column = i % width;
    const x = (heights[column < width - 1 ? i + 1 : i] - heights[column > 0 ? i - 1 : i]) / cellSize[0];
    const z = (heights[i < (height - 1) * width ? i + width : i] - heights[i < width ? i : i - width]) / cellSize[1];
    return (step * Math.sqrt(x * x + z * z)) / 2;
  });
  return boxBlur(falls, width, 2, 2);
}

/**
 * How deep running water cuts a small piece of land. Unlike droplets, mirrored land gives mirrored cuts.
 * `bumps`, from −0.5 to 0.5, turn the water aside on even slopes.
 */
export function gullyDepths(grid: Grid, heights: Float32Array, bumps: Float32Array): Float32Array {
  const { width, height } = grid;
  const offsets = Int32Array.from(COLUMNS, (column, k) => ROWS[k] * width + column);
  const falls = fallsOf(grid, heights);
  const rounded = boxBlur(bumps, width, 0.7, 0.7);
  // Water stands on slopes much gentler than this.
  const level = falls.reduce((sum, fall) => sum + fall) / falls.length / Math.min(...grid.cellSize) / 20;
  let cuts: Float32Array = new Float32Array(heights.length);
  const land = new Float64Array(heights.length);
  for (let round = 1; round <= ROUNDS && level > 0; round++) {
    for (let i = 0; i < land.length; i++) land[i] = heights[i] + ROUGHNESS * falls[i] * rounded[i] - cuts[i];
    const { shares, order, areas } = route(grid, offsets, land, level);
    for (let i = 0; i < cuts.length; i++) {
      cuts[i] = (((DEPTH * round) / ROUNDS) * falls[i] * (areas[i] - 1)) / (areas[i] + HALF_AREA);
    }
    cuts = boxBlur(cuts, width, 0.3, 0.3);
    // From the outlets up, no place is cut below those that it drains to, so there are no pits.
    for (let next = order.length - 1; next >= 0; next--) {
      const i = order[next];
      if (i < width || i >= (height - 1) * width || (i + 1) % width < 2) continue;
      let most = 0;
      for (let k = 0; k < 8; k++) {
        most += shares[8 * i + k] * (cuts[i + offsets[k]] + 0.8 * (heights[i] - heights[i + offsets[k]]));
      }
      cuts[i] = Math.max(0, Math.min(cuts[i], most));
    }
  }
  return cuts;
}
