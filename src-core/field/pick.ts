import { clamp } from '../maths';
import { valueAt } from './field';
import { BLOCK, rangeOver } from './range';
import type { Surface } from './surface';
import { TILE } from './tiles';

export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Ray {
  readonly origin: Vector;
  readonly direction: Vector;
}

const SQUARE_SIZES = [TILE, BLOCK, 1];

/** In samples. Rounding must not make a ray miss the very edge. */
const EDGE_TOLERANCE = 1e-10;

export function pointAlong({ origin, direction }: Ray, t: number): Vector {
  return { x: origin.x + direction.x * t, y: origin.y + direction.y * t, z: origin.z + direction.z * t };
}

/** Where a ray meets the level plane at `height`, if it does. */
export function pickPlane(ray: Ray, height: number): Vector | undefined {
  const t = (height - ray.origin.y) / ray.direction.y;
  return t >= 0 && t < Infinity ? pointAlong(ray, t) : undefined;
}

/** The stretch of a ray that lies between 0 and `last` on one axis. */
function slab(start: number, step: number, last: number): [number, number] {
  const [toLow, toHigh] = [-EDGE_TOLERANCE - start, last + EDGE_TOLERANCE - start];
  if (step === 0) return toLow <= 0 && toHigh >= 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  return step > 0 ? [toLow / step, toHigh / step] : [toHigh / step, toLow / step];
}

/** Where a ray first meets the land. Tiles and blocks that it passes over are skipped by their range. */
export function pick({ grid, heights }: Surface, ray: Ray): Vector | undefined {
  const { origin, direction } = ray;
  const [column0, row0] = [origin.x / grid.cellSize[0], origin.z / grid.cellSize[1]];
  const [columnStep, rowStep] = [direction.x / grid.cellSize[0], direction.z / grid.cellSize[1]];

  // A cell is two triangles that share its diagonal from north-east to south-west, as drawn and exported.
  const hitCell = (column: number, row: number, from: number, to: number): number | undefined => {
    const northWest = valueAt(heights, column, row);
    const northEast = valueAt(heights, column + 1, row);
    const southWest = valueAt(heights, column, row + 1);
    const southEast = valueAt(heights, column + 1, row + 1);
    const clearance = (t: number): number => {
      const u = column0 + columnStep * t - column;
      const v = row0 + rowStep * t - row;
      const land =
        u + v <= 1
          ? northWest + u * (northEast - northWest) + v * (southWest - northWest)
          : southEast + (1 - u) * (southWest - southEast) + (1 - v) * (northEast - southEast);
      return origin.y + direction.y * t - land;
    };
    const diagonal = (1 + column + row - column0 - row0) / (columnStep + rowStep);
    const stops = diagonal > from && diagonal < to ? [from, diagonal, to] : [from, to];
    for (let i = 1; i < stops.length; i++) {
      const [before, after] = [clearance(stops[i - 1]), clearance(stops[i])];
      if (before >= -1e-9 && after <= 1e-9) {
        return stops[i - 1] + (stops[i] - stops[i - 1]) * (before > after ? clamp(before / (before - after), 0, 1) : 0);
      }
    }
    return undefined;
  };

  const march = (level: number, from: number, to: number): number | undefined => {
    const size = SQUARE_SIZES[level];
    const nudge = 1e-7 / Math.hypot(columnStep, rowStep, 1e-9);
    const corner = (start: number, step: number, t: number, samples: number): number =>
      Math.floor(clamp(start + step * (t + nudge), 0, samples - 2) / size) * size;
    const exit = (start: number, step: number, low: number): number =>
      step === 0 ? Infinity : (low + (step > 0 ? size : 0) - start) / step;

    for (let t = from; t < to;) {
      const column = corner(column0, columnStep, t, grid.width);
      const row = corner(row0, rowStep, t, grid.height);
      const end = Math.min(
        to,
        Math.max(t + nudge, Math.min(exit(column0, columnStep, column), exit(row0, rowStep, row))),
      );
      if (size === 1) {
        const hit = hitCell(column, row, t, end);
        if (hit !== undefined) return hit;
      } else {
        const [min, max] = rangeOver(heights, { column, row, width: size + 1, height: size + 1 });
        const [entering, leaving] = [origin.y + direction.y * t, origin.y + direction.y * end];
        const misses = Math.min(entering, leaving) > max + 1e-6 || Math.max(entering, leaving) < min - 1e-6;
        const hit = misses ? undefined : march(level + 1, t, end);
        if (hit !== undefined) return hit;
      }
      t = end;
    }
    return undefined;
  };

  const across = slab(column0, columnStep, grid.width - 1);
  const down = slab(row0, rowStep, grid.height - 1);
  const farthest = 1e9 / Math.hypot(direction.x, direction.y, direction.z);
  const hit = march(0, Math.max(0, across[0], down[0]), Math.min(across[1], down[1], farthest));
  return hit === undefined ? undefined : pointAlong(ray, hit);
}
