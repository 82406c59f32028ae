import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Evaluator } from '../evaluate/evaluator';
import { emptyField, fieldFromArray, fieldToArray } from '../field/field';
import type { Grid } from '../field/grid';
import { blendHeights } from './blend';
import { heightmapLayer, type HeightmapParams } from './heightmap';
import { createLayer, type Layer } from './layer';
import { nodes, scatterNodes } from './nodes';
import { sculpt } from './sculpt';

const grid: Grid = { width: 3, height: 3, cellSize: [10, 10] };
const fieldOf = (...values: number[]) => fieldFromArray(grid, new Float32Array(values));
const map = heightmapLayer({ grid, heights: fieldOf(1, 2, 3, 4, 5, 6, 7, 8, 9) }, 'Map');
const placed = (params: Partial<HeightmapParams>) => ({ ...map, params: { ...map.params, ...params } });
const heightsOf = (layers: Layer[], on = grid) => [
  ...fieldToArray(new Evaluator().surface({ grid: on, layers }).heights),
];

test.each([
  ['add', 8],
  ['subtract', 4],
  ['replace', 2],
  ['min', 2],
  ['max', 6],
  ['multiply', 12],
] as const)('%s makes %i of 2 over 6, and weights fade that', (blend, full) => {
  const [below, own] = [new Float32Array(3).fill(6), new Float32Array(3).fill(2)];
  expect([...blendHeights(blend, below, own, 1, [Float32Array.of(0, 0.5, 1)])]).toEqual([6, (6 + full) / 2, full]);
});

test('an imported heightmap comes out bit for bit, whatever its size and cells', () => {
  const cell = fc.double({ min: 1e-3, max: 1e4, noNaN: true });
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 600 }), fc.integer({ min: 2, max: 5 }), cell, cell, (width, height, x, z) => {
      const on: Grid = { width, height, cellSize: [x, z] };
      const values = new Float32Array(width * height).map((_, i) => 1000 * Math.sin(i + 1));
      const layer = heightmapLayer({ grid: on, heights: fieldFromArray(on, values) }, 'Map');
      expect(heightsOf([layer], on)).toEqual([...values]);
    }),
  );
});

test('a heightmap turns clockwise, moves, scales and lifts, and covers only its own ground', () => {
  expect(heightsOf([placed({ rotation: 90 })])).toEqual([7, 4, 1, 8, 5, 2, 9, 6, 3]);
  expect(heightsOf([placed({ position: [20, 10], scale: 2, lift: 1 })])).toEqual([0, 3, 5, 0, 9, 11, 0, 15, 17]);
  expect(heightsOf([placed({ feather: 1 })]).map(Math.round)).toEqual([0, 0, 0, 0, 5, 0, 0, 0, 0]);
});

test('a sculpted hill rides on the land beneath, and a flattened spot ignores it', () => {
  const fields = { offset: fieldOf(10, 50, 0, 0, 0, 0, 0, 0, 0), keep: fieldOf(1, 0, 1, 1, 1, 1, 1, 1, 1) };
  const layer = createLayer(sculpt, {}, { fields });
  expect(heightsOf([map, layer]).slice(0, 3)).toEqual([11, 50, 3]);
  expect(heightsOf([placed({ lift: 100 }), layer]).slice(0, 3)).toEqual([111, 50, 103]);
  expect(heightsOf([map, { ...layer, visible: false }]).slice(0, 3)).toEqual([1, 2, 3]);
});

test('sculpting stretches over a finer grid', () => {
  const layer = createLayer(
    sculpt,
    {},
    { fields: { offset: fieldOf(0, 2, 4, 0, 2, 4, 0, 2, 4), keep: emptyField(grid, 1) } },
  );
  expect(heightsOf([layer], { width: 5, height: 2, cellSize: [5, 20] })).toEqual([0, 1, 2, 3, 4, 0, 1, 2, 3, 4]);
});

test('average nodes weigh by exp(−d² / spread), and stay finite far from every node', () => {
  const pair = [0, 20].map((x) => ({ x, z: 0, height: x, radius: 1, core: 0 }));
  const averaged = (spread: number) => heightsOf([map, createLayer(nodes, { mode: 'average', spread, nodes: pair })]);
  expect(averaged(400).slice(0, 2)).toEqual([expect.closeTo(20 / (1 + Math.E), 5), 10]);
  expect(averaged(1e-6)).toEqual([0, 10, 20, 0, 10, 20, 0, 10, 20]);
});

test('scattered nodes repeat with their seed, and never share a sample', () => {
  const scattered = scatterNodes(grid, 50, [-5, 5], 1);
  expect(new Set(scattered.map(({ x, z }) => `${x} ${z}`)).size).toBe(9);
  expect(scattered).toHaveLength(9);
  expect(scattered.every(({ height }) => Math.abs(height) <= 5)).toBe(true);
  expect(scatterNodes(grid, 50, [-5, 5], 1)).toEqual(scattered);
  expect(scatterNodes(grid, 50, [-5, 5], 2)).not.toEqual(scattered);
});
