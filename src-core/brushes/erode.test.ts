import { expect, test } from 'vitest';
import { erode } from './erode';
import { at, flat, heightsOf, held, landOf, largestGap, paint } from './testing';

const slope = landOf((column, row) => 0.4 * column + 0.3 * row);
const before = heightsOf(slope);
const cutsAfter = (milliseconds: number, size: number) =>
  heightsOf(paint(slope, erode, held(150, 80, milliseconds), { size })).map((height, i) => before[i] - height);

test.each([60, 140])('a brush of %i m cuts gullies between ridges, and fades to nothing at its rim', (size) => {
  const cuts = cutsAfter(500, size);
  const deepest = Math.max(...cuts);
  const across = [-12, -10, -8, -6, -4, -2, 0, 2, 4, 6, 8, 10, 12].map((z) => cuts[at(150, 80 + z)]);
  expect(Math.max(...across)).toBeGreaterThan(Math.max(0.3, 1.5 * Math.min(...across)));
  expect(Math.min(...cuts)).toBe(0);
  const rim = cuts.filter((_, i) => Math.hypot((i % 300) - 150, 2 * Math.floor(i / 300) - 80) > 0.49 * size);
  expect(Math.max(...rim)).toBeLessThan(0.02 * deepest);
});

test('holding still digs no shaft, and flat land stays flat', () => {
  expect(Math.max(...cutsAfter(6000, 60))).toBeLessThan(1.2 * Math.max(...cutsAfter(1500, 60)));
  expect(largestGap(heightsOf(paint(flat, erode, held(150, 80, 500))), heightsOf(flat))).toBe(0);
});
