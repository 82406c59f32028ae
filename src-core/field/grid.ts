import { KnollError, LimitError } from '../errors';
import { MAX_CELL_SIZE, MAX_SAMPLES, MIN_CELL_SIZE, MIN_SAMPLES } from '../limits';

/** Two values, along x (east) and z (south). */
export type Pair = readonly [x: number, z: number];

/** A place on the ground, in metres from the north-west sample. */
export interface Point {
  readonly x: number;
  readonly z: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A lattice of samples. Row 0 is north. */
export interface Grid extends Size {
  /** Metres between neighbouring samples. */
  readonly cellSize: Pair;
}

/** Metres from the first sample to the last. */
export function extentOf({ width, height, cellSize }: Grid): Pair {
  return [(width - 1) * cellSize[0], (height - 1) * cellSize[1]];
}

/** The longer side, in metres. */
export function spanOf(grid: Grid): number {
  return Math.max(...extentOf(grid));
}

/** The same extent with another number of samples. */
export function resizeGrid(grid: Grid, { width, height }: Size): Grid {
  if (sameSize(grid, { width, height })) return grid;
  const [across, down] = extentOf(grid);
  return { width, height, cellSize: [across / (width - 1), down / (height - 1)] };
}

/** The same extent with at most `side` samples along each side. */
export function gridWithin(grid: Grid, side: number): Grid {
  return Math.max(grid.width, grid.height) > side ? gridOfSide(grid, side) : grid;
}

/** The same extent with `side` samples along the side that has most. */
export function gridOfSide(grid: Grid, side: number): Grid {
  const scale = (side - 1) / (Math.max(grid.width, grid.height) - 1);
  const scaled = (samples: number): number => Math.max(MIN_SAMPLES, Math.round((samples - 1) * scale) + 1);
  return resizeGrid(grid, { width: scaled(grid.width), height: scaled(grid.height) });
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

export function sameGrid(a: Grid, b: Grid): boolean {
  return sameSize(a, b) && a.cellSize[0] === b.cellSize[0] && a.cellSize[1] === b.cellSize[1];
}

export function isAllowedCell(cellSize: Pair): boolean {
  return cellSize.every((cell) => cell >= MIN_CELL_SIZE && cell <= MAX_CELL_SIZE);
}

/** Refuses a size that no terrain can have. Call it before allocating. */
export function checkSize({ width, height }: Size): void {
  if (width > MAX_SAMPLES || height > MAX_SAMPLES) {
    throw new LimitError(`${width} × ${height} samples is too large: the limit is ${MAX_SAMPLES} on each side`);
  }
  if (![width, height].every((side) => Number.isInteger(side) && side >= MIN_SAMPLES)) {
    throw new KnollError(`a terrain needs at least ${MIN_SAMPLES} × ${MIN_SAMPLES} samples, not ${width} × ${height}`);
  }
}
