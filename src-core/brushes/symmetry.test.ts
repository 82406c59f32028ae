import { expect, test } from 'vitest';
import { fieldToArray } from '../field/field';
import { MaskCanvas } from './mask-canvas';
import { raise } from './raise';
import { Stroke } from './stroke';
import type { SymmetryMode } from './symmetry';
import { at, BRUSHES, flat, grid, heightsOf, held, landOf, largestGap, lifted, line, paint, SETTINGS } from './testing';
import { TIPS } from './tips';

const by = (mode: SymmetryMode, count = 6) => ({ symmetry: { mode, count } });
const FLIPS = {
  half: (values: Float32Array) => values.toReversed(),
  x: (values: Float32Array) => values.map((_, i) => values[i + 299 - 2 * (i % 300)]),
  z: (values: Float32Array) => FLIPS.x(values).toReversed(),
};
const bumps = (x: number, z: number) => Math.sin(x * z) + x / 10 + 3 * Math.sin(x / 9 + z / 5) + (x * z) / 900;
const BASES = {
  half: lifted(landOf((x, z) => bumps(x, z) + bumps(299 - x, 79 - z))),
  both: lifted(landOf((x, z) => bumps(Math.abs(x - 149.5), Math.abs(z - 39.5)))),
};
/** It passes near the middle, where its copies overlap. */
const ACROSS = line(101.3, 55.7, 171.9, 88.1);

test.each(Object.entries(BRUSHES))('%s keeps a symmetric land symmetric', (_name, brush) => {
  for (const shape of [{}, { tip: TIPS.crags(), rotation: 30, follows: true, scatter: 0.2, falloff: 0 }]) {
    for (const [mode, base, flips] of [
      ['half', BASES.half, [FLIPS.half]],
      ['radial', BASES.half, [FLIPS.half]],
      ['x', BASES.both, [FLIPS.x]],
      ['z', BASES.both, [FLIPS.z]],
      ['both', BASES.both, [FLIPS.x, FLIPS.z]],
    ] as const) {
      const heights = heightsOf(paint(base, brush, ACROSS, { ...shape, ...by(mode) }));
      expect(largestGap(heights, heightsOf(base))).toBeGreaterThan(0.2);
      for (const flip of flips) expect(largestGap(heights, flip(heights)), mode).toBeLessThan(1e-4);
    }
  }
});

test.each(['x', 'z', 'both', 'half', 'radial'] as const)('dabs that coincide do not double: %s', (mode) => {
  const [single, copied] = [{}, by(mode, 5)].map((how) => heightsOf(paint(flat, raise, held(149.5, 79, 300), how)));
  expect(largestGap(single, copied)).toBeLessThan(1e-5);
});

test('a stroke beside the axis is no higher than it is alone', () => {
  const [single, copied] = [{}, by('x')].map((how) => heightsOf(paint(flat, raise, line(145, 40, 145, 120), how)));
  expect(Math.max(...copied)).toBeCloseTo(Math.max(...single), 5);
});

test('radial copies lie evenly around the middle', () => {
  const heights = heightsOf(paint(flat, raise, held(149.5, 19, 0), by('radial', 3)));
  expect([at(150, 20), at(201, 110), at(98, 110), at(150, 140)].map((i) => heights[i] > 0.5)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

test('a mask is painted symmetrically', () => {
  const canvas = new MaskCanvas(flat.layers[0], grid);
  const stroke = new Stroke(grid, { ...SETTINGS, ...by('half') }, canvas.effect(true));
  for (const sample of ACROSS) stroke.moveTo(sample);
  stroke.paint();
  const mask = fieldToArray(canvas.snapshot().fields.mask!);
  expect(Math.max(...mask)).toBe(1);
  expect(largestGap(mask, FLIPS.half(mask))).toBeLessThan(1e-5);
});
