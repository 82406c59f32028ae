import type { Grid } from '../../field/grid';
import { offsetIn, type Patch, type Rect } from '../../field/rect';
import { bilinear, isOnGrid, samplePosition } from '../../field/surface';
import { tileAt, tileRect, tilesUnder } from '../../field/tiles';
import { pinAnchor } from '../pins';
import type { Course } from './course';

/** Every tile of a path needs all of these at once, so they must fit the evaluator's cache with room to spare. */
const MAX_TILES = 160;

/** The tiles that a path takes the lie of the land from. Whole tiles are handed over without a copy. */
export function tilesToSurvey({ stations }: Course, grid: Grid): Rect[] {
  const onGrid = stations.filter((station) => isOnGrid(grid, station));
  const crossed = [...new Set(onGrid.flatMap((station) => tilesUnder(grid, pinAnchor(station, grid))))];
  const count = Math.min(crossed.length, MAX_TILES);
  const spread = (i: number): number => Math.round((i * (crossed.length - 1)) / Math.max(1, count - 1));
  return Array.from({ length: count }, (_, i) => tileRect(grid, crossed[spread(i)]));
}

/** The land at each station, or NaN where `tiles` do not hold it. */
export function survey({ stations }: Course, grid: Grid, tiles: readonly Patch[]): Float64Array {
  const byIndex = new Map(tiles.map((tile) => [tileAt(grid, tile.column, tile.row), tile]));
  const heightAt = (column: number, row: number): number => {
    const tile = byIndex.get(tileAt(grid, column, row));
    return tile ? tile.data[offsetIn(tile, column, row)] : NaN;
  };
  return Float64Array.from(stations, (station) =>
    isOnGrid(grid, station) ? bilinear(heightAt, ...samplePosition(grid, station)) : NaN,
  );
}
