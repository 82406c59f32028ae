import { clamp, lerp, snapToSample } from '../maths';
import { valueAt, type Field } from './field';
import { extentOf, type Grid, type Point } from './grid';
import { offsetIn, type Patch } from './rect';

/** Evaluated land: heights in metres on a grid. */
export interface Surface {
  readonly grid: Grid;
  readonly heights: Field;
}

export function isOnGrid(grid: Grid, { x, z }: Point): boolean {
  const [across, down] = extentOf(grid);
  return x >= 0 && z >= 0 && x <= across && z <= down;
}

export function clampToGrid(grid: Grid, { x, z }: Point): Point {
  const [across, down] = extentOf(grid);
  return { x: clamp(x, 0, across), z: clamp(z, 0, down) };
}

/** The position of a point in samples, held inside the grid. */
export function samplePosition(grid: Grid, { x, z }: Point): [column: number, row: number] {
  return [
    clamp(snapToSample(x / grid.cellSize[0]), 0, grid.width - 1),
    clamp(snapToSample(z / grid.cellSize[1]), 0, grid.height - 1),
  ];
}

/** Interpolates the four samples around a position. `read` is never asked for a sample that has no weight. */
export function bilinear(read: (column: number, row: number) => number, column: number, row: number): number {
  const [west, east, north, south] = [Math.floor(column), Math.ceil(column), Math.floor(row), Math.ceil(row)];
  return lerp(
    lerp(read(west, north), read(east, north), column - west),
    lerp(read(west, south), read(east, south), column - west),
    row - north,
  );
}

/** The height between samples. Beyond an edge it is the edge's. */
export function heightAt({ grid, heights }: Surface, point: Point): number {
  return bilinear((column, row) => valueAt(heights, column, row), ...samplePosition(grid, point));
}

/** The same from a patch that holds the samples around the point. */
export function heightIn(patch: Patch, grid: Grid, point: Point): number {
  return bilinear((column, row) => patch.data[offsetIn(patch, column, row)], ...samplePosition(grid, point));
}

/** The steepness in degrees. */
export function slopeAt(surface: Surface, { x, z }: Point): number {
  const { grid } = surface;
  const rise = (dx: number, dz: number): number => {
    const from = clampToGrid(grid, { x: x - dx, z: z - dz });
    const to = clampToGrid(grid, { x: x + dx, z: z + dz });
    const run = Math.hypot(to.x - from.x, to.z - from.z);
    return run > 0 ? (heightAt(surface, to) - heightAt(surface, from)) / run : 0;
  };
  return (Math.atan(Math.hypot(rise(grid.cellSize[0], 0), rise(0, grid.cellSize[1]))) * 180) / Math.PI;
}
