import { pipeline, Readable } from 'node:stream';
import { constants, createDeflate } from 'node:zlib';
import type { Field } from '../../../src-core/field/field';
import type { Surface } from '../../../src-core/field/surface';
import type { Encoder } from '../format';
import { Quantiser } from '../levels';
import { readRow } from '../rows';
import type { Task } from '../task';
import { packChunk, scaleChunk, SIGNATURE } from './chunks';

type Depth = 8 | 16;

const PAETH = 4;
const BAND_BYTES = 2 ** 19;

function paeth(left: number, above: number, corner: number): number {
  const fromLeft = Math.abs(above - corner);
  const fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  return fromLeft <= fromAbove && fromLeft <= fromCorner ? left : fromAbove <= fromCorner ? above : corner;
}

/** Paeth suits land so well that trying the other filters on each row is not worth its time. */
function filterRow(levels: Uint16Array, previous: Uint16Array, depth: Depth, out: Uint8Array): void {
  out[0] = PAETH;
  for (let i = 0, at = 1, left = 0, corner = 0; i < levels.length; i++) {
    const level = levels[i];
    const above = previous[i];
    if (depth === 16) out[at++] = (level >> 8) - paeth(left >> 8, above >> 8, corner >> 8);
    out[at++] = level - paeth(left & 255, above & 255, corner & 255);
    left = level;
    corner = above;
  }
}

function* filteredBands(heights: Field, quantiser: Quantiser, depth: Depth, task: Task): Generator<Uint8Array> {
  const { width, height } = heights;
  const rowBytes = 1 + (width * depth) / 8;
  const bandRows = Math.ceil(BAND_BYTES / rowBytes);
  const values = new Float32Array(width);
  let [levels, previous] = [new Uint16Array(width), new Uint16Array(width)];
  for (let first = 0; first < height; first += bandRows) {
    const rows = Math.min(bandRows, height - first);
    const band = new Uint8Array(rows * rowBytes);
    for (let row = 0; row < rows; row++) {
      quantiser.quantise(readRow(heights, first + row, values), levels);
      filterRow(levels, previous, depth, band.subarray(row * rowBytes));
      [levels, previous] = [previous, levels];
    }
    task.signal?.throwIfAborted();
    task.onProgress?.(first / height);
    yield band;
  }
}

async function* pngChunks(surface: Surface, quantiser: Quantiser, depth: Depth, task: Task): AsyncGenerator<Buffer> {
  const { width, height, cellSize } = surface.grid;
  const header = Buffer.alloc(13);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  header[8] = depth;
  yield SIGNATURE;
  yield packChunk({ type: 'IHDR', data: header });
  yield packChunk(scaleChunk({ range: quantiser.range, cellSize }));

  // zlib packs one band on its own thread while the next is filtered. A failure reaches the loop below.
  const deflate = createDeflate({ strategy: constants.Z_RLE, chunkSize: 2 * BAND_BYTES });
  pipeline(
    Readable.from(filteredBands(surface.heights, quantiser, depth, task), { highWaterMark: 2 }),
    deflate,
    () => {},
  );
  // Chunks of one size keep the file the same, however the stream happens to be cut.
  let pending = Buffer.alloc(0);
  for await (const piece of deflate as AsyncIterable<Buffer>) {
    pending = Buffer.concat([pending, piece]);
    for (; pending.length > BAND_BYTES; pending = pending.subarray(BAND_BYTES)) {
      yield packChunk({ type: 'IDAT', data: pending.subarray(0, BAND_BYTES) });
    }
  }
  yield packChunk({ type: 'IDAT', data: pending });
  yield packChunk({ type: 'IEND', data: Buffer.alloc(0) });
}

export function pngEncoder(depth: Depth): Encoder {
  return (surface, { range }, task) => {
    const quantiser = new Quantiser(surface.heights, 2 ** depth - 1, range);
    return { chunks: pngChunks(surface, quantiser, depth, task), outcome: () => quantiser.outcome() };
  };
}
