import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, parse } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { ReadOptions, WriteOptions } from '../../src-core/contract/files';
import type { Terrain } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import { decodeAsc } from './elevation/asc-read';
import { checkHgtSize, decodeHgt } from './elevation/hgt';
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
import { openLayers, openRaster, type Opened } from './open';
import { decodePng } from './png/read';
import { decodeProject } from './project';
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

/** What the caller will do with the layers, which has to be known before they are merged. */
export interface Plan {
  readonly edit?: (terrain: Terrain) => Terrain;
  readonly size?: WriteOptions['size'];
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
    opened = await openLayers(edited, name, { ...options, size }, rest).catch(fail);
  } else {
    const { terrain, report } = await openRaster(decoded, name, options, rest).catch(fail);
    opened = { terrain: edit(terrain), report };
  }
  task.signal?.throwIfAborted();
  task.onProgress?.(1);
  return opened;
}
