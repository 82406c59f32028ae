import type { Field } from '../../src-core/field/field';
import type { EncodeOptions, Encoder } from './format';
import { Quantiser } from './levels';
import { lossless, readRow } from './rows';
import type { Task } from './task';

const BAND_ROWS = 64;

function* rawChunks(
  heights: Field,
  { byteOrder, preset }: EncodeOptions,
  samplesOf: (row: Float32Array) => Uint16Array | Float32Array,
  task: Task,
): Generator<Uint8Array> {
  const { width, height } = heights;
  for (let first = 0; first < height; first += BAND_ROWS) {
    const rows = Array.from({ length: Math.min(BAND_ROWS, height - first) }, (_, index) => {
      // Unity's first row is the south.
      const row = preset === 'unity' ? height - 1 - first - index : first + index;
      const samples = samplesOf(readRow(heights, row, new Float32Array(width)));
      const bytes = Buffer.from(samples.buffer);
      if (byteOrder !== 'big') return bytes;
      return samples instanceof Uint16Array ? bytes.swap16() : bytes.swap32();
    });
    task.onProgress?.(first / height);
    yield Buffer.concat(rows);
  }
}

export const encodeR16: Encoder = ({ heights }, options, task) => {
  const quantiser = new Quantiser(heights, 65535, options.range);
  const levelsOf = (row: Float32Array): Uint16Array => {
    const levels = new Uint16Array(row.length);
    quantiser.quantise(row, levels);
    return levels;
  };
  return { chunks: rawChunks(heights, options, levelsOf, task), outcome: () => quantiser.outcome() };
};

export const encodeR32: Encoder = ({ heights }, options, task) =>
  lossless(
    heights,
    rawChunks(heights, options, (row) => row, task),
  );
