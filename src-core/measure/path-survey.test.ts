import { expect, test } from 'vitest';
import { Evaluator } from '../evaluate/evaluator';
import type { Grid } from '../field/grid';
import { landOf, tabulate } from '../layers/fixtures/land';
import { createLayer, type Layer } from '../layers/layer';
import { nodes } from '../layers/nodes';
import { path, type PathParams } from '../layers/path';
import { brokenPromise, surveyPath } from './path-survey';

const GRID: Grid = { width: 201, height: 101, cellSize: [2, 2] };
const HILLS = landOf(
  GRID,
  tabulate(GRID, (x, z) => 30 * Math.sin(x / 25) * Math.cos(z / 40) - x / 5),
);
const WINDING = [
  { x: 10, z: 30 },
  { x: 130, z: 170 },
  { x: 200, z: 100 },
  { x: 390, z: 60 },
];

function survey(layer: Layer<PathParams>, beneath: Layer, ...above: Layer[]) {
  return surveyPath(layer.params, new Evaluator().surface({ grid: GRID, layers: [beneath, layer, ...above] }));
}

test('a road down a ramp has its length, fall and grade', () => {
  const ramp = landOf(
    GRID,
    tabulate(GRID, (x) => -x / 20),
  );
  const points = [100, 300].map((x) => ({ x, z: 50 }));
  expect(survey(createLayer(path, { points }), ramp)).toEqual({
    length: expect.closeTo(200),
    fall: expect.closeTo(10),
    climb: 0,
    steepestGrade: expect.closeTo(0.05, 4),
  });
  expect(survey(createLayer(path, { points: points.slice(1) }), ramp)).toBeUndefined();
});

test.each([
  ['road', 'the road is steeper than its limit'],
  ['river', 'the river runs uphill'],
] as const)('a %s keeps its promise at any width, until a pin lies over it', (mode, broken) => {
  const pin = createLayer(nodes, { nodes: [{ x: 200, z: 120, height: 50, radius: 60, core: 0 }] });
  for (const width of [1, 8, 30]) {
    const layer = createLayer(path, { mode, width, points: WINDING });
    expect(brokenPromise(layer.params, survey(layer, HILLS)!)).toBeUndefined();
    expect(brokenPromise(layer.params, survey(layer, HILLS, pin)!)).toBe(broken);
  }
});
