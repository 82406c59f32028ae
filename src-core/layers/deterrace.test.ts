import { expect, test } from 'vitest';
import type { Grid } from '../field/grid';
import { removeSteps } from '../kernels/deterrace';
import { deterrace } from './deterrace';
import { heightsOf, landOf, largestGap, tabulate } from './fixtures/land';
import { createLayer } from './layer';

const grid: Grid = { width: 420, height: 300, cellSize: [1, 1] };
const step = 2;
const meanSquare = (a: Float32Array, b: Float32Array) => a.reduce((sum, v, i) => sum + (v - b[i]) ** 2, 0) / a.length;

test.each<[string, number, (x: number, z: number) => number]>([
  ['terraces 5 samples wide', 0.2, (x, z) => 0.33 * x + 0.21 * z],
  ['terraces 20 samples wide', 0.2, (x) => x / 10],
  ['terraces 45 samples wide', 0.3, (x, z) => x / 25 + z / 50],
  ['hills', 0.35, (x, z) => 20 * Math.sin(x / 60) * Math.cos(z / 45)],
  ['a cliff between slopes', 0.35, (x, z) => x / 13 + z / 31 + (x + z / 3 > 250 ? 60 : 0)],
  ['rough ground', 1.01, (x, z) => 30 * Math.sin(x * x + z * z * 3)],
])('%s: the error falls to under %d of what rounding left', (_name, share, height) => {
  const truth = tabulate(grid, height);
  const levels = truth.map((value) => Math.round(value / step) * step);
  const result = heightsOf(grid, landOf(grid, levels), createLayer(deterrace, { step }));
  expect(Math.sqrt(meanSquare(result, truth) / meanSquare(levels, truth))).toBeLessThan(share);
  expect(largestGap(result, levels)).toBeLessThanOrEqual(step / 2);
  expect(largestGap(result, removeSteps(levels, grid.width, step))).toBeLessThan(1e-4);
});

test('level ground stays level right up to a cliff', () => {
  const levels = tabulate(grid, (x) => (x < 200 ? 10 : 50));
  expect(largestGap(removeSteps(levels, grid.width, step), levels)).toBeLessThan(0.01 * step);
});

test('the suggested step is a 255th of the range', () => {
  expect(deterrace.suggest!(grid, [100, 610])).toEqual({ step: 2 });
});
