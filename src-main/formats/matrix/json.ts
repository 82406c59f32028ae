import { z } from 'zod';
import { readOptions } from '../../../src-core/contract/files';
import { parseRecipe } from '../../../src-core/document/recipe';
import { KnollError, messageOf } from '../../../src-core/errors';
import { checkSize } from '../../../src-core/field/grid';
import type { Layered, Raster } from '../format';
import type { Task } from '../task';
import { readLiteral } from './literal';
import { decodeText } from './read';

const sized = z.object({ width: z.number(), height: z.number() });

function parseObject(bytes: Buffer): Record<string, unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(bytes)) as Record<string, unknown>;
  } catch (error) {
    throw new KnollError(`it is not valid JSON: ${messageOf(error)}`);
  }
}

/** Heights in one flat list, beside a width and a height. */
function flatHeights(json: Record<string, unknown>): Raster | undefined {
  const size = sized.safeParse(json).data;
  const lists = Object.values(json).filter((value): value is unknown[] => Array.isArray(value));
  const list = lists.toSorted((a, b) => b.length - a.length).at(0);
  if (!size || !list?.every((value) => typeof value === 'number' || value === null)) return undefined;
  checkSize(size);
  if (list.length !== size.width * size.height) {
    throw new KnollError(
      `it has ${list.length} heights, not ${size.width} × ${size.height}. Correct its width and height`,
    );
  }
  return { ...size, samples: Float32Array.from(list, (value) => value ?? NaN), warnings: [] };
}

/** An array of rows, an object that holds one, or a recipe. */
export async function decodeJson(bytes: Buffer, task: Task): Promise<Raster | Layered> {
  if (!/^\s*\{\s*["}]/.test(new TextDecoder().decode(bytes.subarray(0, 4096)))) return decodeText(bytes, task);
  const json = parseObject(bytes);
  const holdsRows = (value: unknown): boolean =>
    Array.isArray(value) ? Array.isArray(value[0]) : value instanceof Object && Object.values(value).some(holdsRows);
  const isRecipe = 'layers' in json;
  const raster = isRecipe ? undefined : holdsRows(json) ? await readLiteral(bytes, task) : flatHeights(json);
  if (raster) {
    const stated = typeof json.cellSize === 'number' ? [json.cellSize, json.cellSize] : json.cellSize;
    return { ...raster, cellSize: readOptions.shape.cellSize.safeParse(stated).data };
  }
  if (isRecipe || ['format', 'size', 'cellSize'].some((key) => key in json)) {
    return { terrain: parseRecipe(json), isProject: false };
  }
  throw new KnollError('it holds neither an array of rows nor a recipe. Write the heights as [[1, 2], [3, 4]]');
}
