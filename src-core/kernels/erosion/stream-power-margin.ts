import type { Grid } from '../../field/grid';
import { clamp } from '../../maths';
import type { Sinks } from './hollows';

/** The most of each side's samples that a margin adds. */
const WIDEST = 0.06;

/** Land that goes on beyond the border. No water comes from past the last sample, so a ridge forms there. */
export interface Margin {
  readonly grid: Grid;
  /** The heights above `lowest`, with their slopes continued into the margin. */
  extend(heights: Float32Array, lowest: number): Float32Array;
  crop(values: Float32Array): Float32Array;
  move(sinks: Sinks): Sinks;
}

export function marginOf({ width, height, cellSize }: Grid, metres: number): Margin {
  const [left, top] = [width, height].map((samples, axis) =>
    Math.max(2, Math.round(Math.min(metres / cellSize[axis], WIDEST * samples))),
  );
  const grid = { width: width + 2 * left, height: height + 2 * top, cellSize };
  return {
    grid,
    extend(heights, lowest) {
      const result = new Float32Array(grid.width * grid.height);
      for (let row = -top, i = 0; row < height + top; row++) {
        const z = clamp(row, 0, height - 1);
        for (let column = -left; column < width + left; column++, i++) {
          const x = clamp(column, 0, width - 1);
          const opposite = heights[(2 * z - row) * width + 2 * x - column];
          result[i] = Math.max(0, 2 * heights[z * width + x] - opposite - lowest);
        }
      }
      return result;
    },
    crop(values) {
      const result = new Float32Array(width * height);
      for (let row = 0; row < height; row++) {
        const start = (row + top) * grid.width + left;
        result.set(values.subarray(start, start + width), row * width);
      }
      return result;
    },
    move: (sinks) =>
      sinks.map(([x, z]) => [
        (x * (width - 1) + left) / (grid.width - 1),
        (z * (height - 1) + top) / (grid.height - 1),
      ]),
  };
}
