import type { Grid, Size } from '../../field/grid';
import type { Simulation } from '../../layers/simulation';
import { clamp, seededRandom } from '../../maths';
import { rain, type Catchment, type Rain } from './rain';
import { withTraces } from './traces';

/** The amount is from 0 to 1, and the depth is about how many metres deep the gullies get. */
export type DropletParams = { seed: number; amount: number; depth: number };

/** Rain falls this many samples beyond the border too, so that the border is like any other place. */
const MARGIN = 16;
/** A shower puts one droplet in each square of this many samples. Going through them in order keeps memory near. */
const SPREAD = 8;
const MOST_SHOWERS = 64;
const SHOWERS_AT_ONCE = 8;

/** Beyond its ends, a line of samples goes on as if turned about them, which continues its slope. */
function continued(index: number, count: number, valueAt: (index: number) => number): number {
  const end = clamp(index, 0, count - 1);
  return end === index ? valueAt(index) : 2 * valueAt(end) - valueAt(clamp(2 * end - index, 0, count - 1));
}

function catchmentOf(grid: Grid, land: Float32Array, depth: number): Catchment {
  const [width, height] = [grid.width + 2 * MARGIN, grid.height + 2 * MARGIN];
  const before = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    const inColumn = (column: number): number =>
      continued(row - MARGIN, grid.height, (j) => land[j * grid.width + column]);
    for (let column = 0; column < width; column++) {
      before[row * width + column] = (continued(column - MARGIN, grid.width, inColumn) - land[0]) / depth;
    }
  }
  const step = Math.min(...grid.cellSize);
  const pace = [step / grid.cellSize[0], step / grid.cellSize[1]] as const;
  // Each slope counts by its own steepness, so that a plain around a mountain makes no difference.
  let [falls, squares] = [1e-12, 1e-18];
  for (let row = MARGIN; row < height - MARGIN; row++) {
    for (let i = row * width + MARGIN; i < (row + 1) * width - MARGIN; i++) {
      const x = (before[i + 1] - before[i]) * pace[0];
      const z = (before[i + width] - before[i]) * pace[1];
      falls += Math.sqrt(x * x + z * z);
      squares += x * x + z * z;
    }
  }
  const passed = new Float32Array(before.length);
  return { width, height, pace, usualFall: squares / falls, before, heights: before.slice(), passed };
}

function showers({ width, height }: Size, count: number, random: () => number): Float32Array {
  const [across, down] = [Math.ceil(width / SPREAD), Math.ceil(height / SPREAD)];
  const starts = new Float32Array(2 * across * down * count);
  for (let i = 0; i < starts.length / 2; i++) {
    starts[2 * i] = ((i % across) + random()) * SPREAD;
    starts[2 * i + 1] = ((Math.floor(i / across) % down) + random()) * SPREAD;
  }
  return starts;
}

/** Droplets run downhill, dig where they can carry more, and drop their load where they cannot. */
export function dropletsWith(fall: Rain): Simulation<DropletParams> {
  return function* ({ seed, amount, depth }, grid, heights) {
    const total = depth > 0 ? Math.ceil(amount * MOST_SHOWERS) : 0;
    if (total === 0) return withTraces(heights, heights.slice(), new Float32Array(heights.length));
    const land = catchmentOf(grid, heights, depth);
    const random = seededRandom(seed);
    const [eroded, passed] = [heights.slice(), new Float32Array(heights.length)];
    for (let done = 0; done < total;) {
      const count = Math.min(SHOWERS_AT_ONCE, total - done);
      fall(land, showers(land, count, random));
      for (let row = 0, i = 0; row < grid.height; row++) {
        for (let at = (row + MARGIN) * land.width + MARGIN, end = at + grid.width; at < end; at++, i++) {
          eroded[i] = heights[i] + (land.heights[at] - land.before[at]) * depth;
          passed[i] = land.passed[at] * land.passed[at];
        }
      }
      done += count;
      yield { share: done / total, heights: eroded };
    }
    return withTraces(heights, eroded, passed);
  };
}

export const droplets: Simulation<DropletParams> = dropletsWith(rain);
