import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseRecipe } from '../document/recipe';
import type { Grid } from '../field/grid';
import { heightsOf, largestGap, tabulate } from './fixtures/land';
import { formula } from './formula';
import { kindOf } from './kinds';
import { createLayer, type Layer } from './layer';
import { processingNoise } from './processing-noise';
import { waves } from './waves';

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const cases: { file: string; heights: string; tolerance: number }[] = JSON.parse(fixture('cases.json'));
const grid: Grid = { width: 300, height: 270, cellSize: [2, 3] };

test.each(cases)('$file gives the reference heights', ({ file, heights, tolerance }) => {
  const terrain = parseRecipe(JSON.parse(fixture(file)));
  const expected = fixture(heights)
    .trim()
    .split(/[,\s]+/)
    .map(Number);
  expect(largestGap(heightsOf(terrain.grid, ...terrain.layers), expected)).toBeLessThan(tolerance);
});

test.each<Layer>([
  createLayer(processingNoise, { smooth: true }),
  createLayer(waves, { octaves: 5 }),
  createLayer(formula, { expression: 'x / 9 + 50 * noise(x / 70, z / 70)' }),
])('$kind stays in place under a crop, whichever tile a sample is in', (layer) => {
  const params = kindOf(layer).shifted!(layer.params, [-100 * 2, -50 * 3], grid);
  const kept = heightsOf(grid, layer).filter((_, i) => i % 300 >= 100 && i >= 50 * 300);
  expect(largestGap(heightsOf({ ...grid, width: 200, height: 220 }, { ...layer, params }), kept)).toBeLessThan(1e-3);
});

test('smooth Processing noise is the same land without the steps of the cosine table', () => {
  const line: Grid = { width: 2000, height: 2, cellSize: [1, 1] };
  const [stepped, smooth] = [false, true].map((smooth) =>
    heightsOf(line, createLayer(processingNoise, { scale: [4e-4, 1], offset: [0.1, 0], octaves: 1, smooth })),
  );
  expect(largestGap(stepped, smooth)).toBeLessThan(1);
  expect(new Set(stepped.slice(0, 2000)).size).toBeLessThan(360);
  expect(new Set(smooth.slice(0, 2000)).size).toBe(2000);
});

test("a formula's noise is smooth Processing noise of the same seed", () => {
  const layer = createLayer(processingNoise, { seed: 9, smooth: true, offset: [-2, 0] });
  const written = createLayer(formula, { seed: 9, expression: '300 * noise(x / 100 - 2, z / 100)' });
  expect(largestGap(heightsOf(grid, layer), heightsOf(grid, written))).toBeLessThan(1e-3);
});

test('Processing noise drifts by (0.01, 0.001) in a sixtieth of a second, and the wheel spans its height', () => {
  const { params } = createLayer(processingNoise);
  expect(processingNoise.drifted!(params, 1 / 60).offset).toEqual([expect.closeTo(0.01, 9), expect.closeTo(0.003, 9)]);
  expect(processingNoise.wheelRange!(params)).toEqual([0, 300]);
});

test('waves with the fastest decay are their first octave', () => {
  const heights = heightsOf(grid, createLayer(waves, { shape: 'product', octaves: 8, decay: 1e-3 }));
  expect(
    largestGap(
      heights,
      tabulate(grid, (x, z) => 20 * Math.sin(x / 20) * Math.cos(z / 20)),
    ),
  ).toBeLessThan(1e-5);
});
