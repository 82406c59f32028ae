import { readFile, stat } from 'node:fs/promises';
import { parse } from 'node:path';
import type { ReadOptions, ReadReport } from '../../src-core/contract/files';
import { terrainFromSurface, type Terrain } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import { sameGrid } from '../../src-core/field/grid';
import { evaluate } from './evaluate';
import { checkIsFile, fileError } from './failure';
import type { Decoder, Layered } from './format';
import { decodeJson } from './matrix/json';
import { readLiteral } from './matrix/literal';
import { decodeText } from './matrix/read';
import { decodePng } from './png/read';
import { decodeProject } from './project';
import { rasterToSurface } from './raster';
import { partOf, type Task } from './task';
import { formatOf, listExtensions, readFormats, type ReadFormat } from './types';

const MAX_FILE_BYTES = 2 ** 31 - 1;

const decoders: Record<ReadFormat, Decoder> = {
  knoll: decodeProject,
  png: decodePng,
  table: decodeText,
  json: decodeJson,
  source: readLiteral,
};

interface Opened {
  readonly terrain: Terrain;
  readonly report: ReadReport;
}

async function openLayers(layered: Layered, name: string, { cellSize }: ReadOptions, task: Task): Promise<Opened> {
  const { terrain, isProject } = layered;
  const report = { isProject, statesScale: true, voids: 0, warnings: [] };
  const grid = { ...terrain.grid, cellSize: cellSize ?? terrain.grid.cellSize };
  if (sameGrid(grid, terrain.grid)) return { terrain, report };
  // Layers are laid out in metres, so only their result can be stretched.
  const { heights } = await evaluate(terrain, task);
  const warnings = ['The layers were merged into one heightmap to change the cell size.'];
  return { terrain: terrainFromSurface({ grid, heights }, name), report: { ...report, isProject: false, warnings } };
}

async function openFile(path: string, options: ReadOptions, task: Task): Promise<Opened> {
  const stats = await stat(path);
  checkIsFile(stats);
  const format = formatOf(path, readFormats);
  if (!format) throw new KnollError(`Knoll does not read this type of file. It reads ${listExtensions(readFormats)}`);
  if (stats.size === 0) throw new KnollError('the file is empty. Save or download it again');
  if (stats.size > MAX_FILE_BYTES) throw new KnollError('it is too large: the limit is 2 GB. Crop or reduce it first');

  const decoded = await decoders[format](await readFile(path, { signal: task.signal }), partOf(task, 0, 0.9));
  const { name } = parse(path);
  if ('terrain' in decoded) return openLayers(decoded, name, options, partOf(task, 0.9, 1));
  const { surface, report } = await rasterToSurface(decoded, options, partOf(task, 0.9, 1));
  return { terrain: terrainFromSurface(surface, name), report };
}

/** Opens any readable file, by its extension. */
export async function readTerrain(path: string, options: ReadOptions, task: Task = {}): Promise<Opened> {
  try {
    const opened = await openFile(path, options, task);
    task.signal?.throwIfAborted();
    task.onProgress?.(1);
    return opened;
  } catch (error) {
    task.signal?.throwIfAborted();
    throw fileError('read', path, error);
  }
}
