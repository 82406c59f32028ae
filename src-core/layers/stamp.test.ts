import { expect, test } from 'vitest';
import { refuseDataKinds, splitOffData } from '../document/recipe-data';
import { reframeTerrain } from '../document/reshape';
import { Evaluator } from '../evaluate/evaluator';
import { fieldFromArray, fieldToArray } from '../field/field';
import type { Grid } from '../field/grid';
import { heightAt } from '../field/surface';
import { tileCount, tileRect } from '../field/tiles';
import { LANDFORMS, type LandformName } from '../kernels/stamp/landforms';
import { BLEND_LABELS, type Blend } from './blend';
import { formula } from './formula';
import { createLayer, type Layer } from './layer';
import { stamp, type StampParams } from './stamp';

const grid: Grid = { width: 301, height: 301, cellSize: [1, 1] };
const place = (params: Partial<StampParams>, rest: Partial<Layer> = {}) =>
  createLayer(stamp, { x: 150, z: 150, size: 280, height: 100, ...params }, rest);
const land = (layers: readonly Layer[], on = grid) => new Evaluator().surface({ grid: on, layers });
const heightsOf = (...layers: Layer[]) => fieldToArray(land(layers).heights);
const farthest = (a: Float32Array, b: Float32Array) => a.reduce((most, h, i) => Math.max(most, Math.abs(h - b[i])), 0);
const fromCentre = (i: number) => Math.hypot((i % 301) - 150, Math.floor(i / 301) - 150);
const ring = (heights: Float32Array, radius: number) => heights.filter((_, i) => Math.round(fromCentre(i)) === radius);
const mean = (values: Float32Array) => values.reduce((sum, value) => sum + value) / values.length;
const file = (width: number, height: number, value: (column: number, row: number) => number) => ({
  fields: {
    heights: fieldFromArray(
      { width, height },
      Float32Array.from({ length: width * height }, (_, i) => value(i % width, Math.floor(i / width))),
    ),
  },
});

test.each(Object.keys(LANDFORMS) as LandformName[])('%s reaches its height, and ends at its rim', (shape) => {
  const heights = heightsOf(place({ shape, feather: 0 }));
  expect(Math.abs(farthest(heights, new Float32Array(heights.length)) - 100)).toBeLessThan(5);
  expect(heights.filter((height, i) => height !== 0 && fromCentre(i) >= 139)).toHaveLength(0);
  expect(farthest(heights, heightsOf(place({ shape, feather: 0, seed: 2 })))).toBeGreaterThan(5);
});

test('a volcano has a caldera, a crater a raised rim, and a dune a steep lee', () => {
  const volcano = heightsOf(place({ shape: 'volcano' }));
  expect(mean(ring(volcano, 20)) - mean(ring(volcano, 0))).toBeGreaterThan(15);
  const crater = heightsOf(place({ shape: 'crater' }));
  expect(mean(ring(crater, 25))).toBeLessThan(-90);
  expect(mean(ring(crater, 71))).toBeGreaterThan(25);
  const dunes = heightsOf(place({ shape: 'dunes' }));
  const rising = dunes.filter((height, i) => dunes[i + 1] > height).length;
  expect(rising).toBeGreaterThan(1.5 * dunes.filter((height, i) => dunes[i + 1] < height).length);
});

test.each(Object.keys(BLEND_LABELS) as Blend[])('with blend %s, the land around a stamp keeps its bits', (blend) => {
  const slope = createLayer(formula, { expression: '40 + x / 7' });
  const before = heightsOf(slope);
  const changed = [...heightsOf(slope, place({}, { blend })).entries()].filter(([i, height]) => height !== before[i]);
  expect(changed.length).toBeGreaterThan(100);
  expect(changed.filter(([i]) => fromCentre(i) >= 140)).toEqual([]);
});

test('a stamp touches only the tiles that it covers', () => {
  const large = { ...grid, width: 1024, height: 1024 };
  const layer = place({ x: 384, z: 384, size: 300 });
  const tiles = [...Array(tileCount(large)).keys()].filter((i) => stamp.inputs!(layer, large, tileRect(large, i)));
  expect(tiles).toEqual([1, 4, 5, 6, 9]);
});

test('a stamp turns clockwise, flips, inverts, and is the same land on a finer or a wider grid', () => {
  const plain = heightsOf(place({}));
  const moved = (to: (x: number, z: number) => number) => plain.map((_, i) => plain[to(i % 301, Math.floor(i / 301))]);
  const cases: [Partial<StampParams>, Float32Array][] = [
    [{ rotation: 90 }, moved((x, z) => (300 - x) * 301 + z)],
    [{ flipX: true }, moved((x, z) => z * 301 + 300 - x)],
    [{ flipZ: true }, moved((x, z) => (300 - z) * 301 + x)],
    [{ height: -100 }, plain.map((height) => -height)],
  ];
  for (const [params, expected] of cases) expect(farthest(heightsOf(place(params)), expected)).toBeLessThan(0.01);
  const fine = land([place({})], { width: 601, height: 601, cellSize: [0.5, 0.5] });
  expect(heightAt(fine, { x: 170, z: 130 })).toBeCloseTo(plain[130 * 301 + 170], 3);
  const wider = reframeTerrain({ grid, layers: [place({})] }, { column: -20, row: 0, width: 321, height: 301 });
  expect(heightAt(land(wider.layers, wider.grid), { x: 190, z: 130 })).toBeCloseTo(plain[130 * 301 + 170], 3);
});

test('a file keeps its aspect, and does nothing until it has heights', () => {
  const ramp = file(5, 3, (column) => column / 4);
  const surface = land([place({ shape: 'file', size: 200, feather: 0 }, ramp)]);
  expect([199, 201].map((z) => heightAt(surface, { x: 200, z }))).toEqual([expect.closeTo(75, 3), 0]);
  expect(heightsOf(place({ shape: 'file' })).some(Boolean)).toBe(false);
});

test('levels turn the terraces of an 8-bit file back into a slope', () => {
  const terraced = file(201, 201, (column) => Math.round(column / 10) / 255);
  const worstError = (levels: number) => {
    const row = heightsOf(place({ shape: 'file', size: 200, height: 255, levels }, terraced)).subarray(150 * 301);
    return Math.max(...row.subarray(110, 190).map((height, i) => Math.abs(height - (i + 60) / 10)));
  };
  expect(worstError(0)).toBeGreaterThan(0.45);
  expect(worstError(255)).toBeLessThan(0.1);
});

test('a recipe can hold a generated stamp, and not one from a file', () => {
  const layers = [place({}), place({ shape: 'file' })];
  expect(splitOffData({ grid, layers }).leftOut).toEqual([layers[1]]);
  expect(() => refuseDataKinds({ grid, layers })).toThrow('a stamp layer needs');
});
