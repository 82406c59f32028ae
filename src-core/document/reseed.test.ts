import { expect, test } from 'vitest';
import type { NodesParams } from '../layers/nodes';
import { parseRecipe } from './recipe';
import { canReseedLand, reseed, reseedLand } from './reseed';

const HANDIWORK = [{ kind: 'noise', locked: true }, { kind: 'stamp' }, { kind: 'nodes' }];
const terrainOf = (layers: object[]) => parseRecipe({ size: [9, 9], cellSize: [1, 1], layers });

test('reseeding the land changes generators and erosion, and leaves what is locked or placed by hand', () => {
  const before = terrainOf([{ kind: 'noise' }, { kind: 'erosion' }, ...HANDIWORK]);
  const { layers } = reseedLand(before, 5);
  const changed = layers.map(({ params }, index) => params.seed !== before.layers[index].params.seed);
  expect(changed).toEqual([true, true, false, false, false]);
  expect([canReseedLand(before), canReseedLand(terrainOf(HANDIWORK))]).toEqual([true, false]);
});

test('a seed moves scattered nodes and keeps their heights, and leaves other nodes alone', () => {
  const nodes = [3, 5, 8].map((height) => ({ x: height, z: 0, height }));
  const before = terrainOf([true, false].map((scattered) => ({ kind: 'nodes', scattered, nodes })));
  const nodesWith = (seed: number) => reseed(before, seed).layers.map(({ params }) => (params as NodesParams).nodes);
  const [moved, kept] = nodesWith(1);
  expect(moved.map(({ height }) => height)).toEqual([3, 5, 8]);
  expect(kept).toMatchObject(nodes);
  expect(nodesWith(1)[0]).toEqual(moved);
  expect(nodesWith(2)[0]).not.toEqual(moved);
  expect(canReseedLand(before)).toBe(true);
});
