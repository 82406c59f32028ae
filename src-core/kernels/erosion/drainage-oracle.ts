import type { Grid } from '../../field/grid';
import type { Incision } from './stream-power-solver';

// Flow routing and the solver, written plainly, to check and time the tuned ones against.

interface Neighbour {
  readonly sample: number;
  readonly run: number;
}

export interface Routes {
  readonly order: number[];
  readonly receivers: number[];
  readonly runs: number[];
  readonly water: number[];
}

function neighboursOf({ width, height, cellSize }: Grid, sample: number): Neighbour[] {
  const neighbours: Neighbour[] = [];
  for (let down = -1; down <= 1; down++) {
    for (let across = -1; across <= 1; across++) {
      const column = (sample % width) + across;
      const row = Math.floor(sample / width) + down;
      if ((across === 0 && down === 0) || column < 0 || row < 0 || column >= width || row >= height) continue;
      const run = Math.sqrt((across * cellSize[0]) ** 2 + (down * cellSize[1]) ** 2);
      neighbours.push({ sample: row * width + column, run });
    }
  }
  return neighbours;
}

/** A priority flood from the border, and then steepest descent wherever there is one. */
export function routePlainly(grid: Grid, heights: Float32Array): Routes {
  const filled = (): number[] => Array.from(heights, () => -1);
  const [receivers, runs, water, order] = [filled(), filled(), filled(), [] as number[]];
  // Highest first, and the newest before others of its level.
  const shore: number[] = [];
  const reach = (sample: number, from: number, run: number, level: number): void => {
    [receivers[sample], runs[sample], water[sample]] = [from, run, level];
    let [low, high] = [0, shore.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (water[shore[middle]] > level) low = middle + 1;
      else high = middle;
    }
    shore.splice(low, 0, sample);
  };
  heights.forEach((height, i) => neighboursOf(grid, i).length < 8 && reach(i, i, 0, height));
  for (let sample = shore.pop(); sample !== undefined; sample = shore.pop()) {
    order.push(sample);
    let steepest = 0;
    for (const { sample: other, run } of neighboursOf(grid, sample)) {
      if (receivers[other] < 0) reach(other, sample, run, Math.max(water[sample], heights[other]));
      const slope = (water[sample] - water[other]) / run;
      if (receivers[sample] !== sample && slope > steepest)
        [steepest, receivers[sample], runs[sample]] = [slope, other, run];
    }
  }
  return { order, receivers, runs, water };
}

/** How many samples drain through each. */
export function catchmentsOf({ order, receivers }: Routes): number[] {
  const counts = order.map(() => 1);
  for (const sample of order.toReversed())
    if (receivers[sample] !== sample) counts[receivers[sample]] += counts[sample];
  return counts;
}

/** The implicit step, by recursion on the receivers, so that it needs no order. */
export function incisePlainly(
  heights: Float32Array,
  { receivers, runs }: { receivers: ArrayLike<number>; runs: ArrayLike<number> },
  { erodibility, hillslope, areas, bedrock }: Incision,
): number[] {
  const solved: (number | undefined)[] = Array.from(heights, () => undefined);
  const solve = (sample: number): number => {
    const here = heights[sample];
    const below = receivers[sample] === sample ? here : (solved[receivers[sample]] ??= solve(receivers[sample]));
    if (here <= below) return here;
    const pull = (erodibility * hillslope * (1 + areas[sample] / hillslope ** 2) ** (5 / 8)) / runs[sample];
    return Math.min(here, Math.max(bedrock[sample], below + (here - below) / (1 + pull)));
  };
  return Array.from(heights, (_, sample) => (solved[sample] ??= solve(sample)));
}

/**
 * Two figures that tell eroded land from noise: the share of it under ponds deeper than a thousandth of the relief,
 * and the power by which streams of 16 to 2048 samples flatten as they grow.
 */
export function measureDrainage(grid: Grid, heights: Float32Array): { ponded: number; concavity: number } {
  const routes = routePlainly(grid, heights);
  const { receivers, runs, water } = routes;
  const ranked = heights.toSorted();
  const shallowest = (ranked.at(-1)! - ranked[0]) / 1000;
  const ponded = water.filter((level, i) => level - heights[i] > shallowest).length / heights.length;

  const octaves = Array.from({ length: 7 }, (): number[] => []);
  catchmentsOf(routes).forEach((count, i) => {
    const drop = water[i] - water[receivers[i]];
    if (drop > 0) octaves[Math.floor(Math.log2(count / 16))]?.push(drop / runs[i]);
  });
  const medians = octaves.map((slopes) => Math.log2(Float64Array.from(slopes).toSorted()[slopes.length >> 1]));
  // Least squares about the middle octave, whose squared distances sum to 28.
  return { ponded, concavity: medians.reduce((sum, median, octave) => sum + median * (3 - octave), 0) / 28 };
}
