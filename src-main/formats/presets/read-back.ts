import { readFile } from 'node:fs/promises';
import { KnollError } from '../../../src-core/errors';
import type { Surface } from '../../../src-core/field/surface';
import { decodeExr } from '../exr/read';
import type { EncodeOptions } from '../format';
import { decodePng } from '../png/read';
import { readRow } from '../rows';
import { pacer, partOf, type Task } from '../task';
import type { Target } from './target';

/** The numbers that a file stores, in its own order. */
async function storedValues(path: string, { format, name }: EncodeOptions, task: Task): Promise<ArrayLike<number>> {
  const bytes = await readFile(path);
  if (format === 'r16') return new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const decoded = await (format === 'exr' ? decodeExr : decodePng)(bytes, task, { fileName: name });
  return 'samples' in decoded ? decoded.samples : [];
}

/** Reads a heightmap back as a target would: `metresOf` is its rule for a stored value. */
export function readBack(
  metresOf: (value: number) => number,
  firstRow: 'north' | 'south' = 'north',
): Target['errorOf'] {
  return async (path, { grid: { width, height }, heights }: Surface, options, task) => {
    const stored = await storedValues(path, options, partOf(task, 0, 0.8));
    if (stored.length !== width * height) throw new KnollError('it did not read back whole. Try another disk');
    const pace = pacer(partOf(task, 0.8, 1));
    const values = new Float32Array(width);
    let largest = 0;
    for (let row = 0; row < height; row++) {
      const start = (firstRow === 'north' ? row : height - 1 - row) * width;
      readRow(heights, row, values);
      for (let i = 0; i < width; i++) largest = Math.max(largest, Math.abs(metresOf(stored[start + i]) - values[i]));
      await pace(row / height);
    }
    return largest;
  };
}
