import { expect, test } from 'vitest';
import { Evaluator } from '../evaluate/evaluator';
import { fieldToArray } from '../field/field';
import type { Grid } from '../field/grid';
import { noiseMask, type NoiseMaskParams } from '../masks/noise';
import { createLayer, defaultParams } from './layer';
import { noise, type NoiseParams } from './noise';

const square = (samples: number, cell: number): Grid => ({ width: samples, height: samples, cellSize: [cell, cell] });
const grid = square(257, 8);
const heightsOf = (params: Partial<NoiseParams>, on = grid) =>
  fieldToArray(new Evaluator().surface({ grid: on, layers: [createLayer(noise, params)] }).heights);
const worst = (values: Float32Array, other: (column: number, row: number) => number, width = 257) =>
  values.reduce((most, value, i) => Math.max(most, Math.abs(value - other(i % width, Math.floor(i / width)))), 0);
const weightsOf = (params: Partial<NoiseMaskParams>) =>
  noiseMask.evaluate(
    { params: { ...defaultParams(noiseMask), featureSize: 60, ...params }, fields: {} },
    grid,
    { column: 0, row: 0, ...grid },
    [],
  );

test('257² and 1025² have the same heights where they meet, and another seed has others', () => {
  const params = { island: 0.5, style: 'ridged' } as const;
  const fine = heightsOf(params, square(1025, 2));
  const shared = (column: number, row: number) => fine[4 * (1025 * row + column)];
  expect(worst(heightsOf(params), shared)).toBe(0);
  expect(worst(heightsOf({ ...params, seed: 2 }), shared)).toBeGreaterThan(50);
});

test('an island meets height 0 at the edges, and keeps its middle', () => {
  const island = heightsOf({ island: 1 });
  const edges = island.filter((_, i) => i < 257 || i >= 256 * 257 || (i + 1) % 257 < 2);
  expect(Math.max(...edges.map(Math.abs))).toBe(0);
  expect(island[128 * 258]).toBe(heightsOf({})[128 * 258]);
});

test('an island stays in place through a crop and then an extension', () => {
  const params = { ...defaultParams(noise), island: 1 };
  const before = heightsOf(params);
  const small = square(100, 8);
  const cropped = noise.shifted!(params, [-160, -400], grid);
  expect(worst(heightsOf(cropped, small), (column, row) => before[257 * (row + 50) + column + 20], 100)).toBeLessThan(
    1e-3,
  );
  const extended = heightsOf(noise.shifted!(cropped, [240, 480], small), square(300, 8));
  expect(worst(before, (column, row) => extended[300 * (row + 10) + column + 10])).toBeLessThan(1e-3);
});

test('a tileable island has equal edges even when it is off centre', () => {
  const heights = heightsOf({ tileable: true, island: 0.8, islandShift: [300, 500] });
  expect(worst(heights, (column, row) => heights[257 * (row % 256) + (column % 256)])).toBe(0);
});

test('drifting scrolls the land, and never leaves the allowed offsets', () => {
  const params: NoiseParams = { ...defaultParams(noise), drift: [40, 8] };
  const before = heightsOf(params);
  const after = heightsOf(noise.drifted!(params, 2), square(200, 8));
  expect(worst(after, (column, row) => before[257 * (row + 2) + column + 10], 200)).toBeLessThan(1e-3);
  expect(noise.drifted!(params, 1e12).offset).toEqual([1e9, 1e9]);
});

test.each([0.1, 0.3, 0.5, 0.8])('a noise mask covers about %f of the land, hard or soft', (coverage) => {
  for (const softness of [0, 0.4]) {
    const weights = weightsOf({ coverage, softness });
    expect(weights.reduce((sum, weight) => sum + weight) / weights.length).toBeCloseTo(coverage, 1.2);
    expect(weights.some((weight) => weight > 0 && weight < 1)).toBe(softness > 0);
  }
});

test.each([0, 1])('a noise mask with coverage %i is that everywhere', (coverage) => {
  expect(new Set(weightsOf({ coverage, softness: 1 }))).toEqual(new Set([coverage]));
});
