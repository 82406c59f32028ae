import type { Grid, Pair } from '../../field/grid';

/** Neighbouring directions are at most 20° apart, unless that takes a step of more samples than this. */
const LONGEST_STEP = 8;
const COS_GAP = 0.94;

/** Steps to the samples in earlier rows, and to the west, that cover all directions about evenly. */
function stepsBack([cellX, cellZ]: Pair): { across: number; up: number; length: number }[] {
  const lengthOf = ([i, j]: Pair): number => Math.sqrt(i * cellX * (i * cellX) + j * cellZ * (j * cellZ));
  const between = (a: Pair, b: Pair): Pair[] => {
    const middle: Pair = [a[0] + b[0], a[1] + b[1]];
    const cosine = (a[0] * b[0] * cellX * cellX + a[1] * b[1] * cellZ * cellZ) / (lengthOf(a) * lengthOf(b));
    if (cosine > COS_GAP || Math.max(...middle) > LONGEST_STEP) return [];
    return [...between(a, middle), middle, ...between(middle, b)];
  };
  const slanted = between([1, 0], [0, 1]);
  const steps: Pair[] = [[0, 1], ...slanted, ...slanted.map(([i, j]): Pair => [-i, j]), [1, 0]];
  return steps.map((step) => ({ across: step[0], up: step[1], length: lengthOf(step) }));
}

/** Cuts land down until nothing is steeper than `limit`: one sweep from each end. */
function cutDown(grid: Grid, land: Float32Array, limit: number): Float32Array {
  const { width, height } = grid;
  const steps = stepsBack(grid.cellSize);
  for (let sweep = 0; sweep < 2; sweep++, land.reverse()) {
    for (let row = 0; row < height; row++) {
      for (const { across, up, length } of steps) {
        if (up > row) continue;
        const back = up * width + across;
        const rise = limit * length;
        const end = (row + 1) * width + Math.min(0, across);
        for (let i = row * width + Math.max(0, across); i < end; i++) {
          if (land[i] > land[i - back] + rise) land[i] = land[i - back] + rise;
        }
      }
    }
  }
  return land;
}

/**
 * Land of the same volume with no slope over `limit`. Neither cutting alone nor filling alone leaves one, and so
 * nor does any mix of the two. One mix serves all of the land, so this suits land that is nearly there already.
 */
export function capSlopes(grid: Grid, heights: Float32Array, limit: number): Float32Array {
  const cut = cutDown(grid, heights.slice(), limit);
  const upsideDown = heights.map((height) => -height);
  cutDown(grid, upsideDown, limit);
  let [removed, added] = [0, 0];
  for (let i = 0; i < cut.length; i++) {
    removed += heights[i] - cut[i];
    added -= upsideDown[i] + heights[i];
  }
  const share = removed > 0 ? removed / (removed + added) : 0;
  return cut.map((low, i) => low - share * (upsideDown[i] + low));
}
