import { parse } from 'node:path';
import type { WriteFormat, WriteOptions, WriteReport } from '../../src-core/contract/files';
import { layerWarnings, type Terrain } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import { checkSize, MAX_CELL_SIZE, MIN_CELL_SIZE, resizeGrid } from '../../src-core/field/grid';
import { writeAtomically } from './atomic';
import { evaluate } from './evaluate';
import { fileError } from './failure';
import type { EncodeOptions, Encoder, Encoding } from './format';
import { encodeC, encodeCsv, encodeJson } from './matrix/write';
import { encodeObj } from './obj';
import { pngEncoder } from './png/write';
import { encodeProject } from './project';
import { encodeRecipe } from './recipe';
import { partOf, type Task } from './task';

const encoders: Record<Exclude<WriteFormat, 'knoll' | 'recipe'>, Encoder> = {
  png16: pngEncoder(16),
  png8: pngEncoder(8),
  csv: encodeCsv,
  json: encodeJson,
  c: encodeC,
  obj: encodeObj,
};

function resized(terrain: Terrain, size: WriteOptions['size']): Terrain {
  if (!size) return terrain;
  const [width, height] = size;
  checkSize({ width, height });
  const grid = resizeGrid(terrain.grid, { width, height });
  if (grid.cellSize.some((cell) => cell < MIN_CELL_SIZE || cell > MAX_CELL_SIZE)) {
    throw new KnollError(`its cells would not be between ${MIN_CELL_SIZE} and ${MAX_CELL_SIZE} m. Choose another size`);
  }
  return { ...terrain, grid };
}

async function encode(terrain: Terrain, options: EncodeOptions, task: Task): Promise<Encoding> {
  if (options.format === 'knoll') return encodeProject(terrain, task);
  if (options.format === 'recipe') return encodeRecipe(terrain);
  const surface = await evaluate(terrain, partOf(task, 0, 0.3));
  return encoders[options.format](surface, options, partOf(task, 0.3, 1));
}

/** Saves or exports a terrain. A failure or an abort leaves the disk as it was. */
export async function writeTerrain(
  path: string,
  terrain: Terrain,
  options: WriteOptions,
  task: Task = {},
): Promise<WriteReport> {
  try {
    const output = resized(terrain, options.size);
    const encoding = await encode(output, { ...options, name: parse(path).name }, task);
    await writeAtomically(path, encoding.chunks, task.signal);
    task.onProgress?.(1);
    const outcome = encoding.outcome();
    return { ...outcome, files: [path], warnings: [...layerWarnings(output), ...outcome.warnings] };
  } catch (error) {
    task.signal?.throwIfAborted();
    throw fileError('write', path, error);
  }
}
