import type { Terrain } from '../document/terrain';
import { changedTiles } from '../field/changes';
import { sameGrid, sameSize, type Grid } from '../field/grid';
import { tileCount, tileRect, tilesUnder } from '../field/tiles';
import { kindOf, maskKindOf } from '../layers/kinds';
import type { Content, Layer, Operator } from '../layers/layer';
import type { Params } from '../layers/params';

/** The fields that brushes write. At the grid's size, each of their tiles acts only on the tile that it lies on. */
const PAINTED_FIELDS: ReadonlySet<string> = new Set(['offset', 'keep', 'mask']);

const knownReaders = new WeakMap<Params, { operator: Operator; grid: Grid; readers: number[][] }>();

/** For each tile of the land beneath, the tiles that read it. */
function readersOf(operator: Operator, content: Content, grid: Grid): number[][] {
  const known = knownReaders.get(content.params);
  if (known?.operator === operator && sameGrid(known.grid, grid)) return known.readers;
  const readers = Array.from({ length: tileCount(grid) }, (): number[] => []);
  for (let tile = 0; tile < readers.length; tile++) {
    const reads = operator.reads?.(content, grid, tileRect(grid, tile)) ?? [];
    for (const source of new Set(reads.flatMap((rect) => tilesUnder(grid, rect)))) readers[source].push(tile);
  }
  knownReaders.set(content.params, { operator, grid, readers });
  return readers;
}

/** Undefined if the layers differ in more than paint. */
function paintedTiles(before: Layer, after: Layer, grid: Grid): number[] | undefined {
  if (before === after) return [];
  const settings = ['id', 'params', 'visible', 'opacity', 'blend', 'mask'] as const;
  if (settings.some((key) => before[key] !== after[key])) return undefined;
  const tiles: number[] = [];
  for (const name of Object.keys({ ...before.fields, ...after.fields })) {
    const [was, is] = [before.fields[name], after.fields[name]];
    if (was === is) continue;
    const changed = is && PAINTED_FIELDS.has(name) && sameSize(is, grid) && changedTiles(was, is);
    if (!changed) return undefined;
    tiles.push(...changed);
  }
  return tiles;
}

/**
 * The tiles in which two terrains can differ, at any level of the stack, if they differ only by brush work.
 * It spares a stroke from looking at every tile of a large terrain.
 */
export function tilesReached(before: Terrain, { grid, layers }: Terrain): Set<number> | undefined {
  if (!sameGrid(before.grid, grid) || before.layers.length !== layers.length) return undefined;
  const reached = new Set<number>();
  for (const [index, layer] of layers.entries()) {
    const painted = paintedTiles(before.layers[index], layer, grid);
    if (!painted) return undefined;
    if (reached.size > 0 && layer.visible) {
      const { mask, fields } = layer;
      const readers = [readersOf(kindOf(layer), layer, grid)];
      if (mask) readers.push(readersOf(maskKindOf(mask), { params: mask.params, fields }, grid));
      for (const tile of [...reached].flatMap((source) => readers.flatMap((of) => of[source]))) reached.add(tile);
    }
    for (const tile of painted) reached.add(tile);
  }
  return reached;
}
