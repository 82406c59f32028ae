import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillVoids } from './voids';

test('a wide hole in a slope is filled with the slope', () => {
  const size = { width: 120, height: 90 };
  const slope = Float32Array.from({ length: 120 * 90 }, (_, at) => (at % 120) + 2 * Math.floor(at / 120));
  const values = slope.map((value, at) => (Math.hypot((at % 120) - 61, Math.floor(at / 120) - 43) < 35 ? NaN : value));
  Array.from(fillVoids(values, size));
  // The slope rises 157 m across the hole.
  expect(Math.max(...values.map((value, at) => Math.abs(value - slope[at])))).toBeLessThan(1.5);
});

test('known heights are kept, and filled ones lie between them', () => {
  const sample = fc.option(fc.integer({ min: -9000, max: 9000 }), { nil: NaN, freq: 2 });
  const grids = fc
    .tuple(fc.integer({ min: 2, max: 12 }), fc.integer({ min: 2, max: 12 }))
    .chain(([w, h]) => fc.tuple(fc.constant(w), fc.array(sample, { minLength: w * h, maxLength: w * h })));
  fc.assert(
    fc.property(grids, ([width, given]) => {
      const known = given.filter((value) => !Number.isNaN(value));
      fc.pre(known.length > 0);
      const values = Float32Array.from(given);
      Array.from(fillVoids(values, { width, height: given.length / width }));
      expect(given.every((value, at) => Number.isNaN(value) || values[at] === value)).toBe(true);
      expect([Math.min(...values), Math.max(...values)]).toEqual([Math.min(...known), Math.max(...known)]);
    }),
  );
});
