import { spanOf, type Grid } from '../../field/grid';
import type { Eroded, SimulationProgress } from '../../layers/simulation';
import { clamp, seededRandom } from '../../maths';
import { mapsOf } from './stream-power-maps';
import { RiverBed, type Valleys } from './stream-power-bed';
import { levelsOf, rescale } from './stream-power-levels';
const T = (globalThis as any).T ?? {};

/** A `depth` or `valleySize` of 0 suits the land. */
export type StreamPower = { seed: number; depth: number; valleySize: number; sediment: number };

const CELLS_TO_A_VALLEY: number = T.cells ?? 8;
/** Steps on a grid of 513², and the most on any. Coarse grids are cheap, and lay out the rivers. */
const STEPS: number = T.steps ?? 10;
const MOST_STEPS = 60;

export function boundsOf(heights: Float32Array): [lowest: number, highest: number] {
  let [lowest, highest] = [Infinity, -Infinity];
  for (let i = 0; i < heights.length; i++) {
    lowest = Math.min(lowest, heights[i]);
    highest = Math.max(highest, heights[i]);
  }
  return [lowest, highest];
}

/** The settings, with each 0 replaced by what suits this land. */
export function valleysFor({ depth, valleySize, sediment }: StreamPower, grid: Grid, heights: Float32Array): Valleys {
  const [lowest, highest] = boundsOf(heights);
  const relief = highest - lowest;
  return {
    depth: Math.min(depth || relief * (T.depth ?? 0.2), relief),
    valleySize: Math.min(valleySize || spanOf(grid) / 8, spanOf(grid)),
    sediment,
  };
}

function stepsOn({ width, height }: Grid): number {
  return Math.round(clamp((STEPS * 513) / Math.sqrt(width * height), STEPS * 0.7, MOST_STEPS));
}

/** Cuts valleys on ever finer grids. Each grid starts from the change that the one before made. */
export function* carveValleys(
  seed: number,
  valleys: Valleys,
  grid: Grid,
  heights: Float32Array,
): Generator<SimulationProgress, Float32Array> {
  if (valleys.depth === 0 || Math.min(grid.width, grid.height) < 3) return heights.slice();
  const [lowest] = boundsOf(heights);
  const land = heights.map((height) => height - lowest);
  const random = seededRandom(seed);
  const salt = (): number => (random() * 2 ** 32) | 0;
  const levels = levelsOf(grid, valleys.valleySize / CELLS_TO_A_VALLEY);
  const work = levels.reduce((sum, level) => sum + level.width * level.height * stepsOn(level), 0);
  const changeOf = (bed: RiverBed): Float32Array => bed.heights.map((height, i) => height - bed.original[i]);
  const landOf = (bed: RiverBed): Float32Array =>
    rescale(changeOf(bed), bed.grid, grid).map((change, i) => heights[i] + change);

  let bed: RiverBed | undefined;
  let [erodibility, done, shown] = [0.05, 0, 0];
  for (const level of levels) {
    const original = level === grid ? land : rescale(land, grid, level);
    const change = bed && rescale(changeOf(bed), bed.grid, level, T.jit ?? 0.6, salt());
    const start = original.map((height, i) => Math.max(0, height + (change ? change[i] : 0)));
    bed = new RiverBed(level, original, start, valleys);
    for (let step = stepsOn(level); step > 0; step--) {
      bed.step(erodibility, salt());
      // Rivers cut harder until the valleys are as deep as was asked.
      if (level === levels[0]) erodibility = Math.min(T.kmax ?? 1, erodibility * clamp(Math.sqrt(Math.sqrt(valleys.depth / bed.valleyDepth())), 0.9, 1.15));
      done += original.length;
      if (done - shown < 500_000) continue;
      shown = done;
      yield { share: done / work, heights: landOf(bed) };
    }
    if (T.log) console.log(level.width, erodibility, bed.valleyDepth(), valleys.depth);
  }
  return landOf(bed!);
}

/** Rivers cut branching valleys, and leave sediment where they slow. */
export function* streamPower(
  params: StreamPower,
  grid: Grid,
  heights: Float32Array,
): Generator<SimulationProgress, Eroded> {
  const after = yield* carveValleys(params.seed, valleysFor(params, grid, heights), grid, heights);
  return mapsOf(grid, heights, after);
}
