import type { Size } from '../../../src-core/field/grid';

/** A sample this close to a triangle, in cells, counts as under it: files round their coordinates. */
const REACH = 2e-3;

export type Visit = (column: number, row: number, height: number) => void;

/** A position in cells, moved onto a sample that it misses only by rounding. */
export function snapped(position: number): number {
  const sample = Math.round(position);
  return Math.abs(position - sample) < REACH ? sample : position;
}

/** Twice the area of a triangle on the ground: positive if it is counter-clockwise from above. */
export function groundArea(corners: Float64Array): number {
  return (corners[5] - corners[2]) * (corners[6] - corners[0]) - (corners[3] - corners[0]) * (corners[8] - corners[2]);
}

/** Visits the samples under a triangle. `corners` holds column, height and row, three times. Exact at a corner. */
export function scanTriangle(corners: Float64Array, size: Size, visit: Visit): void {
  const top = Math.min(corners[2], corners[5], corners[8]);
  const bottom = Math.max(corners[2], corners[5], corners[8]);
  const lastRow = Math.min(size.height - 1, Math.floor(bottom + REACH));
  for (let row = Math.max(0, Math.ceil(top - REACH)); row <= lastRow; row++) {
    const line = Math.min(Math.max(row, top), bottom);
    let west = Infinity;
    let east = -Infinity;
    let westHeight = 0;
    let eastHeight = 0;
    for (let from = 0, to = 6; from < 9; to = from, from += 3) {
      const along = (line - corners[from + 2]) / (corners[to + 2] - corners[from + 2]);
      if (!(along >= 0 && along <= 1)) continue;
      const column = corners[from] * (1 - along) + corners[to] * along;
      const height = corners[from + 1] * (1 - along) + corners[to + 1] * along;
      if (column < west) {
        west = column;
        westHeight = height;
      }
      if (column > east) {
        east = column;
        eastHeight = height;
      }
    }
    const lastColumn = Math.min(size.width - 1, Math.floor(east + REACH));
    for (let column = Math.max(0, Math.ceil(west - REACH)); column <= lastColumn; column++) {
      const along = east > west ? Math.min(Math.max((column - west) / (east - west), 0), 1) : 0;
      visit(column, row, westHeight * (1 - along) + eastHeight * along);
    }
  }
}
