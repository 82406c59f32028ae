import type { Grid, Point } from '../field/grid';
import { newPatch, type Patch, type Rect } from '../field/rect';
import { clamp, lerp, snapToSample } from '../maths';

/** The value between the samples of a patch. Beyond an edge it is the edge's. */
export function valueBetween(patch: Patch, column: number, row: number): number {
  const { width, height, data } = patch;
  const across = clamp(column - patch.column, 0, width - 1);
  const down = clamp(row - patch.row, 0, height - 1);
  const [west, north] = [Math.floor(across), Math.floor(down)];
  const at = north * width + west;
  const east = across > west ? 1 : 0;
  const south = down > north ? width : 0;
  return lerp(
    lerp(data[at], data[at + east], across - west),
    lerp(data[at + south], data[at + south + east], across - west),
    down - north,
  );
}

/** Fills `rect` with a value for each of its samples. */
export function patchOf(rect: Rect, value: (column: number, row: number) => number): Patch {
  const patch = newPatch(rect);
  for (let row = rect.row, i = 0; row < rect.row + rect.height; row++) {
    for (let column = rect.column; column < rect.column + rect.width; column++) patch.data[i++] = value(column, row);
  }
  return patch;
}

export function inSamples({ cellSize }: Grid, { x, z }: Point): [columns: number, rows: number] {
  return [snapToSample(x / cellSize[0]), snapToSample(z / cellSize[1])];
}

/** For each sample of `rect`, the height that lies `shift` metres from it. */
export function heightsAway(
  land: { readonly grid: Grid; heights(rect: Rect): Patch },
  rect: Rect,
  shift: Point,
): Float32Array {
  const [columns, rows] = inSamples(land.grid, shift);
  const { width, height } = land.grid;
  const span = (first: number, count: number, samples: number): [number, number] => {
    const start = clamp(Math.floor(first), 0, samples - 1);
    return [start, clamp(Math.ceil(first + count - 1), 0, samples - 1) - start + 1];
  };
  const [across, down] = [span(rect.column + columns, rect.width, width), span(rect.row + rows, rect.height, height)];
  const source = land.heights({ column: across[0], row: down[0], width: across[1], height: down[1] });
  return patchOf(rect, (column, row) => valueBetween(source, column + columns, row + rows)).data;
}
