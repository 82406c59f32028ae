import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyField, fieldFromArray } from '../field/field';
import { histogramOf } from './histogram';

test('merged tiles give the counts of one pass over every sample', () => {
  const heights = fc.array(fc.float({ noNaN: true, noDefaultInfinity: true }), { minLength: 1, maxLength: 12 });
  const ordinary = fc.array(fc.float({ min: -500, max: 9000, noNaN: true }), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(fc.oneof(heights, ordinary), (values) => {
      const data = Float32Array.from({ length: 1200 }, (_, i) => values[Math.floor(((i % 600) * values.length) / 600)]);
      const { binWidth, first, counts, range } = histogramOf(fieldFromArray({ width: 600, height: 2 }, data));
      const expected = new Uint32Array(counts.length);
      for (const height of data) expected[Math.floor(height / binWidth) - first]++;
      expect(counts).toEqual(expected);
      expect(counts.reduce((sum, count) => sum + count)).toBe(1200);
      expect(counts.length).toBeLessThanOrEqual(65);
      expect(range.map((end) => end + 0)).toEqual([Math.min(...data) + 0, Math.max(...data) + 0]);
    }),
  );
});

test('missing tiles count as their fill, and a shared tile serves a field of another range', () => {
  const size = { width: 300, height: 2 };
  const ramp = fieldFromArray(
    size,
    Float32Array.from({ length: 600 }, (_, i) => i % 300),
  );
  expect(histogramOf(ramp)).toMatchObject({ range: [0, 299], mean: 149.5, binWidth: 8 });
  const sunk = histogramOf({ ...emptyField(size, -1000), tiles: [ramp.tiles[0], undefined] });
  expect(sunk.mean).toBeCloseTo((256 * 127.5 - 44_000) / 300, 9);
  expect([sunk.binWidth, sunk.counts[0], sunk.counts.at(-1)]).toEqual([32, 88, 64]);
});
