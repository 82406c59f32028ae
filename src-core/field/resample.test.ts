import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FieldDraft } from './draft';
import { emptyField, fieldFromArray, fieldToArray, valueAt } from './field';
import type { Size } from './grid';
import { rangeOf } from './range';
import { newPatch } from './rect';
import { resampleField, sampleSmooth } from './resample';

const sizes = fc.record({ width: fc.integer({ min: 2, max: 530 }), height: fc.integer({ min: 2, max: 40 }) });
const rise = fc.integer({ min: -100, max: 100 });

/** `height` takes shares of the way east and south. */
function fieldOf(size: Size, height: (u: number, v: number) => number) {
  const at = (i: number) => height((i % size.width) / (size.width - 1), Math.floor(i / size.width) / (size.height - 1));
  return fieldFromArray(
    size,
    new Float32Array(size.width * size.height).map((_, i) => at(i)),
  );
}

test('a plane stays a plane at any size, up to its edges', () => {
  fc.assert(
    fc.property(sizes, sizes, rise, rise, (from, to, east, south) => {
      const plane = (u: number, v: number) => 10 + east * u + south * v;
      const expected = fieldToArray(fieldOf(to, plane));
      const actual = fieldToArray(resampleField(fieldOf(from, plane), to));
      expect(actual.reduce((worst, value, i) => Math.max(worst, Math.abs(value - expected[i])), 0)).toBeLessThan(1e-4);
    }),
  );
});

test('doubling and halving again gives back every bit', () => {
  const field = fieldOf({ width: 300, height: 9 }, (u, v) => Math.sin(90 * u) * Math.cos(7 * v));
  const doubled = resampleField(field, { width: 599, height: 17 });
  expect(fieldToArray(resampleField(doubled, field))).toEqual(fieldToArray(field));
});

test('a cliff does not ring', () => {
  const cliff = fieldOf({ width: 9, height: 9 }, (u, v) => (u + v > 1 ? 50 : 0));
  expect(rangeOf(resampleField(cliff, { width: 100, height: 70 }))).toEqual([0, 50]);
});

test('one sample agrees with a whole resampled field', () => {
  const field = fieldOf({ width: 7, height: 5 }, (u, v) => Math.sin(9 * u + 5 * v));
  const fine = resampleField(field, { width: 25, height: 17 });
  fc.assert(
    fc.property(fc.nat(24), fc.nat(16), (column, row) => {
      expect(Math.fround(sampleSmooth(field, column / 4, row / 4))).toBe(valueAt(fine, column, row));
    }),
  );
});

test('tiles far from any data stay empty', () => {
  const draft = new FieldDraft(emptyField({ width: 513, height: 2 }, 1));
  draft.write(newPatch({ column: 0, row: 0, width: 1, height: 1 }));
  const wider = resampleField(draft.snapshot(), { width: 1025, height: 2 });
  expect(wider.tiles.map(Boolean)).toEqual([true, true, true, false, false]);
  expect([valueAt(wider, 0, 0), valueAt(wider, 1024, 0)]).toEqual([0, 1]);
});
