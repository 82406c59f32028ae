import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRecipe } from '../document/recipe';
import type { Grid } from '../field/grid';
import { layerKinds, maskKinds } from './kinds';
import { clamp } from './clamp';
import { curve, curveThrough, type CurvePoint } from './curve';
import { heightsOf, landOf } from './fixtures/land';
import { createLayer, type Layer } from './layer';
import { terrace } from './terrace';

function filtered(layer: Layer, ...heights: number[]) {
  const grid: Grid = { width: heights.length, height: 2, cellSize: [1, 1] };
  return Array.from(heightsOf(grid, landOf(grid, [...heights, ...heights]), layer).slice(0, heights.length));
}

test('terraces go from no change to sheer steps, below zero too', () => {
  const at = (sharpness: number) => filtered(createLayer(terrace, { step: 10, sharpness }), -12, 2, 14, 19, 30);
  expect(at(0)).toEqual([-12, 2, 14, 19, 30]);
  expect(at(0.5)).toEqual([-10, 0, expect.closeTo(12.16, 4), 20, 30]);
  expect(at(1)).toEqual([-10, 0, 10, 20, 30]);
});

test('clamp holds its limits exactly, and softness rounds only the land near them', () => {
  const at = (softness: number) => filtered(createLayer(clamp, { min: 10, max: 50, softness }), -10, 10, 30, 50, 99);
  expect(at(0)).toEqual([10, 10, 30, 50, 50]);
  expect(at(8)).toEqual([10, 12, 30, 48, 50]);
  expect(at(1000)).toEqual([10, 15, 30, 45, 50]);
  expect(filtered(createLayer(clamp, { min: 50, max: 10 }), 0, 99)).toEqual([10, 50]);
});

test('a curve maps its range, and land beyond it keeps its shape', () => {
  const points: CurvePoint[] = [
    [0, 0.25],
    [0.5, 0.25],
    [1, 0.5],
  ];
  const layer = createLayer(curve, { range: [100, 200], points });
  expect(filtered(layer, 90, 100, 120, 150, 200, 230)).toEqual([115, 125, 125, 125, 150, 180]);
  expect(filtered(createLayer(curve), -5, 33, 500)).toEqual([-5, 33, 500]);
});

test('a curve passes through its points without a corner, and is monotone between them', () => {
  const share = fc.integer({ min: 0, max: 50 }).map((n) => n / 50);
  const lists = fc.uniqueArray(fc.tuple(share, share), { minLength: 2, maxLength: 32, selector: ([input]) => input });
  fc.assert(
    fc.property(lists, (list) => {
      const points = list.toSorted((a, b) => a[0] - b[0]);
      const at = curveThrough(points);
      expect(points.map(([input]) => [input, at(input)])).toEqual(points);
      for (const [t] of points.slice(1, -1))
        expect(Math.abs(at(t + 1e-7) + at(t - 1e-7) - 2 * at(t))).toBeLessThan(1e-9);
      points.slice(1).forEach(([to, end], i) => {
        const [from, start] = points[i];
        const along = (k: number) => at(from + ((to - from) * k) / 10) * (end < start ? -1 : 1);
        for (let k = 0; k < 10; k++) expect(along(k + 1)).toBeGreaterThan(along(k) - 1e-12);
      });
    }),
  );
});

test.each([
  [[[0, 0]]],
  [
    [
      [0.5, 0],
      [0.5, 1],
    ],
  ],
  [
    [
      [0, 0],
      [1, 2],
    ],
  ],
])('a recipe refuses the curve %j', (points) => {
  expect(() => parseRecipe({ layers: [{ kind: 'curve', points }] })).toThrow('"points"');
});

test('what any kind suggests is valid, on flat, low and high land', () => {
  const grid: Grid = { width: 129, height: 65, cellSize: [4, 4] };
  for (const heights of [
    [0, 0],
    [-0.2, 0.1],
    [8000, 8800],
  ] as const) {
    for (const kind of [...layerKinds, ...maskKinds]) {
      for (const [key, value] of Object.entries(kind.suggest?.(grid, heights) ?? {})) {
        expect(kind.params[key].parse(value), `${kind.kind} ${key}`).toEqual(value);
      }
    }
  }
});
