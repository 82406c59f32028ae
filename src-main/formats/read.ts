import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, parse } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { ReadOptions, ReadReport, WriteOptions } from '../../src-core/contract/files';
import { insertLayer, terrainFromSurface, type Terrain } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import { fieldToArray } from '../../src-core/field/field';
import { resizeGrid, sameGrid, type Grid } from '../../src-core/field/grid';
import { deterrace } from '../../src-core/layers/deterrace';
import { createLayer } from '../../src-core/layers/layer';
import { decodeAsc } from './elevation/asc-read';
import { checkHgtSize, decodeHgt } from './elevation/hgt';
import { evaluate } from './evaluate';
import { decodeExr } from './exr/read';
import { checkIsFile, fileError } from './failure';
import type { Decoder, Layered, Raster } from './format';
import { decodeBmp } from './image/bmp';
import { checkJpegSize, decodeJpeg } from './image/jpeg';
import { decodePgm } from './image/pgm';
import { fitsOneGrid } from './lone-tile';
import { checkJsonSize, decodeJson } from './matrix/json';
import { readLiteral } from './matrix/literal';
import { decodeObj } from './mesh/read';
import { decodePng } from './png/read';
import { decodeProject } from './project';
import { rasterToSurface } from './raster';
import { checkRawSize, decodeRaw } from './raw/read';
import { checkSignature, HEAD_BYTES } from './signature';
import { partOf, type Task } from './task';
import { checkTiffSize, decodeTiff } from './tiff/read';
import { byItsStart, refuseTooLarge, type SizeCheck } from './too-large';
import { formatOf, listExtensions, readFormats, type ReadFormat } from './types';
import { withUtf16 } from './utf16';

const decoders: Record<ReadFormat, Decoder> = {
  knoll: decodeProject,
  png: decodePng,
  bmp: decodeBmp,
  pgm: decodePgm,
  jpeg: decodeJpeg,
  raw: decodeRaw,
  tiff: decodeTiff,
  exr: decodeExr,
  asc: withUtf16(decodeAsc),
  hgt: decodeHgt,
  table: withUtf16(decodeJson),
  json: withUtf16(decodeJson),
  source: withUtf16(readLiteral),
  obj: withUtf16(decodeObj),
};

/** A mesh and a project do not show their size at their start. */
const sizeChecks: Record<ReadFormat, SizeCheck | undefined> = {
  knoll: undefined,
  png: byItsStart(decodePng),
  bmp: byItsStart(decodeBmp),
  pgm: byItsStart(decodePgm),
  jpeg: checkJpegSize,
  raw: checkRawSize,
  tiff: checkTiffSize,
  exr: byItsStart(decodeExr),
  asc: byItsStart(decodeAsc),
  hgt: checkHgtSize,
  table: checkJsonSize,
  json: checkJsonSize,
  source: byItsStart(readLiteral),
  obj: undefined,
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

async function openRaster(raster: Raster, name: string, options: ReadOptions, task: Task): Promise<Opened> {
  const { surface, report, step, geo } = await rasterToSurface(raster, options, task);
  const terrain = { ...terrainFromSurface(surface, name), ...(geo && { geo }) };
  if (!options.deterrace) return { terrain, report };
  const valid = deterrace.params.step.safeParse(step).data;
  if (step && valid) return { terrain: insertLayer(terrain, createLayer(deterrace, { step }), 1), report };
  const warning = 'Its heights are not rounded to steps, so none were removed.';
  return { terrain, report: { ...report, warnings: [...report.warnings, warning] } };
}

async function openLayers(
  layered: Layered,
  name: string,
  { size, ...options }: ReadOptions & Plan,
  task: Task,
): Promise<Opened> {
  const { terrain, isProject } = layered;
  const { cellSize, crop, reduce = 1, heightScale = 1, flipX, flipZ } = options;
  if (crop || reduce > 1 || heightScale !== 1 || flipX || flipZ || options.deterrace) {
    const { grid, heights } = await evaluate(terrain, task);
    const warnings = ['The layers were merged into one heightmap first.'];
    return openRaster({ ...grid, samples: fieldToArray(heights), geo: terrain.geo, warnings }, name, options, task);
  }
  const report = { isProject, statesScale: true, voids: 0, warnings: [] };
  const stretched = { ...terrain.grid, cellSize: cellSize ?? terrain.grid.cellSize };
  if (sameGrid(stretched, terrain.grid)) return { terrain, report };
  if (size && !fitsOneGrid(size)) {
    throw new KnollError(
      '--cell-size merges its layers, and a world of this size cannot be merged. Leave out --cell-size',
    );
  }
  // Layers are laid out in metres, so only their result can be stretched.
  const sized = (grid: Grid): Grid => (size ? resizeGrid(grid, { width: size[0], height: size[1] }) : grid);
  const { heights } = await evaluate({ ...terrain, grid: sized(terrain.grid) }, task);
  const warnings = ['The layers were merged into one heightmap to change the cell size.'];
  const geo = terrain.geo?.crs && terrain.geo;
  const merged = { ...terrainFromSurface({ grid: sized(stretched), heights }, name), ...(geo && { geo }) };
  return { terrain: merged, report: { ...report, isProject: false, warnings } };
}

async function decodeFile(path: string, options: ReadOptions & Plan, task: Task): Promise<Raster | Layered> {
  const stats = await stat(path);
  checkIsFile(stats);
  const format = formatOf(path, readFormats);
  if (!format) throw new KnollError(`Knoll does not read this type of file. It reads ${listExtensions(readFormats)}`);
  if (stats.size === 0) throw new KnollError('the file is empty. Save or download it again');
  checkSignature(await buffer(createReadStream(path, { end: HEAD_BYTES - 1 })), path);
  const named = { ...options, fileName: basename(path) };
  await refuseTooLarge(path, stats.size, sizeChecks[format], named);
  return decoders[format](await readFile(path, { signal: task.signal }), task, named);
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
  const sampledSize = size && fitsOneGrid(size) ? size : undefined;
  const decoded = await decodeFile(path, { ...options, size: sampledSize }, partOf(task, 0, 0.9)).catch(fail);
  const rest = partOf(task, 0.9, 1);
  let opened: Opened;
  if ('terrain' in decoded) {
    const edited = { ...decoded, terrain: edit(decoded.terrain) };
    const { terrain, report } = await openLayers(edited, name, { ...options, size }, rest).catch(fail);
    const { damage } = decoded;
    opened = {
      terrain,
      report: damage ? { ...report, isDamaged: true, warnings: [damage, ...report.warnings] } : report,
    };
  } else {
    const { terrain, report } = await openRaster(decoded, name, options, rest).catch(fail);
    opened = { terrain: edit(terrain), report };
  }
  task.signal?.throwIfAborted();
  task.onProgress?.(1);
  return opened;
}
