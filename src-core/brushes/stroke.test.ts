import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replaceLayer, terrainFromSurface, type Terrain } from '../document/terrain';
import { Evaluator } from '../evaluate/evaluator';
import { fieldFromArray, fieldToArray } from '../field/field';
import { createLayer } from '../layers/layer';
import { nodes } from '../layers/nodes';
import type { Brush } from './brush';
import { flatten } from './flatten';
import { lower, raise } from './raise';
import { SculptCanvas } from './sculpt-canvas';
import { smooth } from './smooth';
import type { PointerSample } from './spacing';
import { Stroke } from './stroke';
import { sculptTarget } from './target';

const grid = { width: 300, height: 80, cellSize: [1, 2] } as const;
const SETTINGS = { size: 40, strength: 0.6, falloff: 0.7 };

function landOf(height: (column: number, row: number) => number) {
  const data = Float32Array.from({ length: 300 * 80 }, (_, i) => height(i % 300, Math.floor(i / 300)));
  return terrainFromSurface({ grid, heights: fieldFromArray(grid, data) }, 'base');
}
const rough = landOf((column, row) => column / 10 + Math.sin(column * row));
const flat = landOf(() => 0);

function paint(start: Terrain, brush: Brush, samples: PointerSample[], settings = SETTINGS, isLate?: () => boolean) {
  const { terrain, layerId } = sculptTarget(start, undefined);
  const canvas = new SculptCanvas(terrain, layerId, new Evaluator());
  const stroke = new Stroke(grid, settings, brush(canvas, { point: samples[0], invert: false }));
  for (const sample of samples) {
    stroke.moveTo(sample);
    stroke.paint(isLate);
  }
  stroke.paint();
  return replaceLayer(terrain, canvas.snapshot());
}

const heightsOf = (terrain: Terrain) => fieldToArray(new Evaluator().surface(terrain).heights);
const held = (x: number, z: number, milliseconds: number) => [0, milliseconds].map((time) => ({ x, z, time }));

/** A second of moving east over a tile border, and half a second of holding still. */
function recorded(rate: number) {
  return Array.from({ length: 1.5 * rate + 1 }, (_, i) => ({
    x: 180 + 100 * Math.min(1, i / rate),
    z: 70,
    time: (1000 * i) / rate,
  }));
}

test.each(Object.entries({ raise, lower, smooth, flatten }))(
  '%s gives the same land at 60 and 240 events a second',
  (_name, brush) => {
    const [before, slow, fast] = [rough, paint(rough, brush, recorded(60)), paint(rough, brush, recorded(240))].map(
      heightsOf,
    );
    expect(Math.max(...slow.map((height, i) => Math.abs(height - fast[i])))).toBeLessThan(1e-4);
    expect(Math.max(...slow.map((height, i) => Math.abs(height - before[i])))).toBeGreaterThan(0.5);
  },
);

test('a stroke that falls behind gives the same bits', () => {
  expect(heightsOf(paint(rough, smooth, recorded(2), SETTINGS, () => true))).toEqual(
    heightsOf(paint(rough, smooth, recorded(2))),
  );
});

test('one jump of the mouse leaves an even ridge', () => {
  const heights = heightsOf(
    paint(flat, raise, [
      { x: 20, z: 80, time: 0 },
      { x: 280, z: 80, time: 1 },
    ]),
  );
  const ridge = heights.slice(40 * 300 + 50, 40 * 300 + 250);
  expect(Math.min(...ridge) / Math.max(...ridge)).toBeGreaterThan(0.99);
});

test('a brush that is held still builds up with time', () => {
  const [short, long] = [1000, 2000].map((time) => Math.max(...heightsOf(paint(flat, raise, held(100, 80, time)))));
  expect(long / short).toBeCloseTo(61 / 31, 3);
});

test('any dab, even at a corner or smaller than a cell, raises land under it and nowhere else', () => {
  const place = (max: number) => fc.oneof(fc.constantFrom(0, max), fc.double({ min: 0, max, noNaN: true }));
  fc.assert(
    fc.property(place(299), place(158), fc.double({ min: 0.01, max: 500, noNaN: true }), (x, z, size) => {
      const heights = heightsOf(paint(flat, raise, held(x, z, 0), { ...SETTINGS, size }));
      const distance = (i: number) => Math.hypot((i % 300) - x, 2 * Math.floor(i / 300) - z);
      expect(heights[Math.round(z / 2) * 300 + Math.round(x)]).toBeGreaterThan(0);
      expect(heights.every((height, i) => height === 0 || distance(i) < Math.max(size / 2, 2))).toBe(true);
    }),
  );
});

test('a plateau stays level, and a hill rides along, when the land beneath changes', () => {
  const sculpted = paint(paint(rough, flatten, held(100, 80, 2000)), raise, held(220, 80, 500));
  const [before, after] = [sculpted, { grid, layers: [landOf(() => 500).layers[0], sculpted.layers[1]] }].map(
    heightsOf,
  );
  const [plateau, hill] = [40 * 300 + 100, 40 * 300 + 220];
  expect(new Set(after.slice(plateau - 5, plateau + 5))).toEqual(new Set([heightsOf(rough)[plateau]]));
  expect(after[hill] - 500).toBeCloseTo(before[hill] - heightsOf(rough)[hill], 3);
});

test('sculpting goes beneath pins, which keep their height', () => {
  const pins = createLayer(nodes, { nodes: [{ x: 100, z: 80, height: 7, radius: 30, core: 0 }] });
  const sculpted = paint({ grid, layers: [...rough.layers, pins] }, raise, held(100, 80, 1000));
  expect(sculpted.layers.map(({ kind }) => kind)).toEqual(['heightmap', 'sculpt', 'nodes']);
  expect(heightsOf(sculpted)[40 * 300 + 100]).toBe(7);
});
