import { readFile, stat } from 'node:fs/promises';
import { basename, parse } from 'node:path';
import type { ReadOptions, ReadReport, WriteOptions } from '../../src-core/contract/files';
import { terrainFromSurface, type Terrain } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import { resizeGrid, sameGrid, type Grid } from '../../src-core/field/grid';
import { evaluate } from './evaluate';
import { checkIsFile, fileError } from './failure';
import type { Decoder, Layered, Raster } from './format';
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

/** What the caller will do with the layers, which has to be known before they are merged. */
export interface Plan {
  readonly edit?: (terrain: Terrain) => Terrain;
  readonly size?: WriteOptions['size'];
}

async function openLayers(
  layered: Layered,
  name: string,
  { cellSize, size }: ReadOptions & Plan,
  task: Task,
): Promise<Opened> {
  const { terrain, isProject } = layered;
  const report = { isProject, statesScale: true, voids: 0, warnings: [] };
  const stretched = { ...terrain.grid, cellSize: cellSize ?? terrain.grid.cellSize };
  if (sameGrid(stretched, terrain.grid)) return { terrain, report };
  // Layers are laid out in metres, so only their result can be stretched.
  const sized = (grid: Grid): Grid => (size ? resizeGrid(grid, { width: size[0], height: size[1] }) : grid);
  const { heights } = await evaluate({ ...terrain, grid: sized(terrain.grid) }, task);
  const warnings = ['The layers were merged into one heightmap to change the cell size.'];
  const merged = terrainFromSurface({ grid: sized(stretched), heights }, name);
  return { terrain: merged, report: { ...report, isProject: false, warnings } };
}

async function decodeFile(path: string, options: ReadOptions, task: Task): Promise<Raster | Layered> {
  const stats = await stat(path);
  checkIsFile(stats);
  const format = formatOf(path, readFormats);
  if (!format) throw new KnollError(`Knoll does not read this type of file. It reads ${listExtensions(readFormats)}`);
  if (stats.size === 0) throw new KnollError('the file is empty. Save or download it again');
  if (stats.size > MAX_FILE_BYTES) throw new KnollError('it is too large: the limit is 2 GB. Crop or reduce it first');

  return decoders[format](await readFile(path, { signal: task.signal }), task, {
    ...options,
    fileName: basename(path),
  });
}

/** Opens any readable file, by its extension. */
export async function readTerrain(
  path: string,
  options: ReadOptions,
  task: Task = {},
  plan: Plan = {},
): Promise<Opened> {
  const fail = (error: unknown): never => {
    task.signal?.throwIfAborted();
    throw fileError('read', path, error);
  };
  const { edit = (terrain) => terrain, size } = plan;
  const { name } = parse(path);
  const decoded = await decodeFile(path, options, partOf(task, 0, 0.9)).catch(fail);
  const rest = partOf(task, 0.9, 1);
  let opened: Opened;
  if ('terrain' in decoded) {
    const edited = { ...decoded, terrain: edit(decoded.terrain) };
    opened = await openLayers(edited, name, { ...options, size }, rest).catch(fail);
  } else {
    const { surface, report } = await rasterToSurface(decoded, options, rest).catch(fail);
    opened = { terrain: edit(terrainFromSurface(surface, name)), report };
  }
  task.signal?.throwIfAborted();
  task.onProgress?.(1);
  return opened;
}
