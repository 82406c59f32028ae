import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { packChunk, readChunks, SIGNATURE } from './chunks';
import { decodePng } from './read';

function grayPng(width: number, levels: Uint8Array | Uint16Array, filterType: number): Buffer {
  const image = { width, height: levels.length / width, data: Buffer.from(levels.buffer) } as PNG;
  const bitDepth = levels instanceof Uint8Array ? 8 : 16;
  return PNG.sync.write(image, { bitDepth, colorType: 0, inputColorType: 0, inputHasAlpha: false, filterType });
}

test.each([-1, 0, 1, 2, 3, 4])('gray levels that pngjs wrote with filter %i are read exactly', (filter) =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 2, max: 9 }),
      fc.boolean(),
      fc.infiniteStream(fc.nat(65535)),
      async (width, isDeep, any) => {
        const levels = (isDeep ? Uint16Array : Uint8Array).from(any.take(5 * width));
        const { samples, white } = await decodePng(grayPng(width, levels, filter), {});
        expect([white, ...samples]).toEqual([isDeep ? 65535 : 255, ...levels]);
      },
    ),
    { numRuns: 25 },
  ),
);

const large = Uint16Array.from({ length: 1500 * 1000 }, (_, i) => 7 * i);
const largeFile = grayPng(1500, large, 1);

test('a large image reports progress from start to end, and loses no row between pieces', async () => {
  const shares: number[] = [];
  const { samples } = await decodePng(largeFile, { onProgress: (share) => shares.push(share) });
  expect(samples.findIndex((level, i) => level !== large[i])).toBe(-1);
  expect(Math.max(...shares.map((share, i) => share - (shares[i - 1] ?? 0)))).toBeLessThan(0.4);
  expect(shares.at(-1)).toBe(1);
});

test('a large image can be stopped part of the way', async () => {
  const stop = new AbortController();
  const task = { signal: stop.signal, onProgress: (share: number) => stop.abort(share) };
  await expect(decodePng(largeFile, task)).rejects.toBeLessThan(0.5);
});

test('an unknown row filter is refused', async () => {
  const chunks = [...readChunks(grayPng(2, new Uint8Array(4), 0))].map(({ type, data }) =>
    packChunk({ type, data: type === 'IDAT' ? deflateSync(Uint8Array.of(0, 1, 2, 5, 3, 4)) : data }),
  );
  await expect(decodePng(Buffer.concat([SIGNATURE, ...chunks]), {})).rejects.toThrow('there is no row filter 5');
});
