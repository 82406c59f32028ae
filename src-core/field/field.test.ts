import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../maths';
import { FieldDraft } from './draft';
import { emptyField, fieldFromArray, fieldToArray, readPatch, valueAt } from './field';
import { checkSize } from './grid';
import { rangeOf, rangeOver } from './range';
import { intersect, newPatch, wholeRect, type Rect } from './rect';

const side = fc.oneof(fc.constantFrom(2, 255, 256, 257, 513), fc.integer({ min: 2, max: 520 }));
const sizes = fc.record({ width: side, height: side });
const start = fc.integer({ min: -40, max: 520 });
const rects = fc.record({ column: start, row: start, width: fc.nat(300), height: fc.nat(300) });

function noise(count: number, seed: number) {
  const random = seededRandom(seed);
  return new Float32Array(count).map(() => random() * 200 - 100);
}

function eachSample(rect: Rect, visit: (column: number, row: number) => void) {
  for (let j = 0; j < rect.height; j++) for (let i = 0; i < rect.width; i++) visit(rect.column + i, rect.row + j);
}

const same = (a: Float32Array, b: Float32Array) => a.length === b.length && a.every((value, i) => value === b[i]);

test('a field gives back the values that it was cut from', () => {
  fc.assert(
    fc.property(sizes, rects, (size, anyRect) => {
      const data = noise(size.width * size.height, 1);
      const field = fieldFromArray(size, data);
      expect(same(fieldToArray(field), data)).toBe(true);

      const rect = intersect(anyRect, wholeRect(size));
      const [expected, sampled]: number[][] = [[], []];
      eachSample(rect, (column, row) => {
        expected.push(data[row * size.width + column]);
        sampled.push(valueAt(field, column, row));
      });
      expect(same(new Float32Array(sampled), new Float32Array(expected))).toBe(true);
      expect(same(readPatch(field, rect).data, new Float32Array(expected))).toBe(true);
    }),
  );
});

test('a draft acts as a plain array, even for writes over an edge, and leaves every snapshot as it was', () => {
  fc.assert(
    fc.property(sizes, fc.array(rects, { minLength: 1, maxLength: 4 }), (size, writes) => {
      const draft = new FieldDraft(emptyField(size, 1));
      const model = new Float32Array(size.width * size.height).fill(1);
      const snapshots = writes.map((rect, index) => {
        draft.write(newPatch(rect, new Float32Array(rect.width * rect.height).fill(index + 2)));
        eachSample(intersect(rect, wholeRect(size)), (column, row) => (model[row * size.width + column] = index + 2));
        return { field: draft.snapshot(), expected: model.slice() };
      });
      for (const { field, expected } of snapshots) {
        expect(field.tiles).toHaveLength(emptyField(size).tiles.length);
        expect(same(fieldToArray(field), expected)).toBe(true);
      }
    }),
  );
});

test('a draft clones only the tiles that it writes to', () => {
  const field = fieldFromArray({ width: 600, height: 300 }, noise(600 * 300, 2));
  const draft = new FieldDraft(field);
  expect(draft.snapshot()).toBe(field);
  draft.write(newPatch({ column: 255, row: 10, width: 2, height: 1 }, Float32Array.of(7, 8)));
  expect([...draft.read({ column: 255, row: 10, width: 2, height: 1 }).data]).toEqual([7, 8]);
  expect(draft.snapshot().tiles.map((tile, i) => tile === field.tiles[i])).toEqual([
    false,
    false,
    true,
    true,
    true,
    true,
  ]);
});

test('the range of a field is exact, and that of a part holds all its values', () => {
  fc.assert(
    fc.property(sizes, rects, fc.integer(), (size, rect, seed) => {
      const data = noise(size.width * size.height, seed).map((value, i) => value + i / 100);
      const field = fieldFromArray(size, data);
      expect(rangeOf(field)).toEqual([data.reduce((a, b) => Math.min(a, b)), data.reduce((a, b) => Math.max(a, b))]);
      const [min, max] = rangeOver(field, rect);
      const part = readPatch(field, intersect(rect, wholeRect(size))).data;
      expect(part.every((value) => value >= min && value <= max)).toBe(true);
    }),
  );
});

test('empty tiles count in a range with their fill', () => {
  const draft = new FieldDraft(emptyField({ width: 300, height: 2 }, 5));
  draft.write(newPatch({ column: 0, row: 0, width: 256, height: 2 }, new Float32Array(512).fill(-1)));
  expect(rangeOf(draft.snapshot())).toEqual([-1, 5]);
});

test('sizes are from 2 to 8193 whole samples', () => {
  expect(() => checkSize({ width: 2, height: 8193 })).not.toThrow();
  expect(() => checkSize({ width: 8194, height: 2 })).toThrow('the limit is 8193');
  for (const width of [1, 2.5, NaN]) expect(() => checkSize({ width, height: 9 })).toThrow('at least 2 × 2');
});
