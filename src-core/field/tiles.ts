import type { Size } from './grid';
import { isEmpty, type Rect } from './rect';

const TILE_SHIFT = 8;
/** Samples along the side of a tile. Tiles at the east and south edges are cut to fit. */
export const TILE = 1 << TILE_SHIFT;

function tilesAcross(size: Size): number {
  return Math.ceil(size.width / TILE);
}

export function tileCount(size: Size): number {
  return tilesAcross(size) * Math.ceil(size.height / TILE);
}

export function tileRect(size: Size, index: number): Rect {
  const across = tilesAcross(size);
  const column = (index % across) * TILE;
  const row = Math.floor(index / across) * TILE;
  return { column, row, width: Math.min(TILE, size.width - column), height: Math.min(TILE, size.height - row) };
}

export function tileAt(size: Size, column: number, row: number): number {
  return (row >> TILE_SHIFT) * tilesAcross(size) + (column >> TILE_SHIFT);
}

/** The indices of the tiles that a rectangle inside `size` touches. */
export function tilesUnder(size: Size, rect: Rect): number[] {
  const indices: number[] = [];
  if (isEmpty(rect)) return indices;
  const across = tilesAcross(size);
  const lastAcross = (rect.column + rect.width - 1) >> TILE_SHIFT;
  const lastDown = (rect.row + rect.height - 1) >> TILE_SHIFT;
  for (let down = rect.row >> TILE_SHIFT; down <= lastDown; down++) {
    for (let along = rect.column >> TILE_SHIFT; along <= lastAcross; along++) indices.push(down * across + along);
  }
  return indices;
}
