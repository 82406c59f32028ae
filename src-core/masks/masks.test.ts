import { expect, test } from 'vitest';
import { Evaluator } from '../evaluate/evaluator';
import { fieldFromArray, fieldToArray } from '../field/field';
import type { Grid } from '../field/grid';
import { heightsOf, landOf, largestGap, tabulate } from '../layers/fixtures/land';
import { formula } from '../layers/formula';
import { createLayer } from '../layers/layer';

const small: Grid = { width: 5, height: 2, cellSize: [1, 1] };
/** A layer whose heights are the weights of its mask. */
const masked = (kind: string, params = {}, invert = false) =>
  createLayer(formula, { expression: '1' }, { mask: { kind, params, invert } });

function weightsOver(grid: Grid, land: Float32Array, kind: string, params: object) {
  return heightsOf(grid, landOf(grid, land), masked(kind, params)).map((height, i) => height - land[i]);
}

test('a height mask is whole between its limits, and fades beyond them', () => {
  const land = tabulate(small, (x) => 10 * x);
  const row = (params: object) => Array.from(weightsOver(small, land, 'height', params).slice(0, 5));
  expect(row({ from: 10, to: 30, softness: 0 })).toEqual([0, 1, 1, 1, 0]);
  expect(row({ from: 20, to: 10, softness: 20 })).toEqual([0.5, 1, 1, 0.5, 0]);
});

test('a slope mask measures degrees on oblong cells, at edges and between tiles', () => {
  const grid: Grid = { width: 257, height: 260, cellSize: [0.5, 2] };
  const plane = tabulate(grid, (x, z) => 0.6 * x - 0.8 * z);
  const gap = (from: number, to: number, softness: number, weight: number) =>
    largestGap(
      weightsOver(grid, plane, 'slope', { from, to, softness }),
      tabulate(grid, () => weight),
    );
  expect(gap(44.9, 45.1, 0, 1)).toBeLessThan(1e-3);
  expect(gap(0, 44.9, 0, 0)).toBe(0);
  expect(gap(50, 90, 10, 0.5)).toBeLessThan(1e-3);
});

test('a painted mask starts empty, stretches over the grid, and follows new paint', () => {
  const evaluator = new Evaluator();
  const layer = masked('painted');
  const rowWith = (...paint: number[]) => {
    const mask = fieldFromArray({ width: 2, height: 2 }, Float32Array.of(...paint, ...paint));
    const layers = [{ ...layer, fields: paint.length > 0 ? { mask } : {} }];
    return Array.from(fieldToArray(evaluator.surface({ grid: small, layers }).heights).slice(0, 5));
  };
  expect(rowWith()).toEqual([0, 0, 0, 0, 0]);
  expect(rowWith(0, 1)).toEqual([0, 0.25, 0.5, 0.75, 1]);
  expect(rowWith(2, 0)).toEqual([1, 1, 1, 0.5, 0]);
  expect(heightsOf(small, masked('painted', {}, true))[0]).toBe(1);
});
