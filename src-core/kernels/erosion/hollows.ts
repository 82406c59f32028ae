import type { Grid, Size } from '../../field/grid';
import { Drainage } from './drainage';

/** In valley depths: a hollow deeper than the first stays one, as does a crater deeper than the second. */
const BASIN_DEPTH = 2.5;
const CRATER_DEPTH = 0.3;
/** A crater's depth as a share of its radius at least, and its share of the land at most. */
const CRATER_STEEPNESS = 0.3;
const CRATER_SHARE = 0.03;

/** Places, as shares of the land's width and depth, where water leaves without reaching the border. */
export type Sinks = readonly (readonly [across: number, down: number])[];

/** The bottoms of the hollows that are landforms in their own right, and so are neither filled nor breached. */
export function findSinks(grid: Grid, heights: Float32Array, valleyDepth: number): Sinks {
  const drainage = new Drainage(grid);
  drainage.route(heights, 0);
  // The samples of a lake share its level.
  const lakes = new Map<number, { bottom: number; samples: number }>();
  drainage.water.forEach((level, i) => {
    if (level === heights[i]) return;
    const lake = lakes.get(level) ?? { bottom: i, samples: 0 };
    if (lake.samples++ === 0) lakes.set(level, lake);
    if (heights[i] < heights[lake.bottom]) lake.bottom = i;
  });
  const { width, height, cellSize } = grid;
  return [...lakes]
    .filter(([level, { bottom, samples }]) => {
      const depth = level - heights[bottom];
      const radius = Math.sqrt((samples * cellSize[0] * cellSize[1]) / Math.PI);
      const isCrater = depth > CRATER_STEEPNESS * radius && samples < CRATER_SHARE * heights.length;
      return depth > valleyDepth * (isCrater ? CRATER_DEPTH : BASIN_DEPTH);
    })
    .map(([, { bottom }]) => [(bottom % width) / (width - 1), Math.floor(bottom / width) / (height - 1)]);
}

function sinkSamples(sinks: Sinks, { width, height }: Size): number[] {
  return sinks.map(([across, down]) => Math.round(down * (height - 1)) * width + Math.round(across * (width - 1)));
}

/** Drainage to the border and to the sinks. */
export function drainageTo(sinks: Sinks, grid: Grid): Drainage {
  const drainage = new Drainage(grid);
  for (const sample of sinkSamples(sinks, grid)) drainage.outlets[sample] = 1;
  return drainage;
}
