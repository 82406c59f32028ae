import { expect, test } from 'vitest';
import { buildField } from '../field/field';
import { parseRecipe } from './recipe';
import { refuseDataKinds, splitOffData } from './recipe-data';

test('a recipe keeps all but brush work, heightmaps and layers with a painted mask', () => {
  const { grid, layers } = parseRecipe({
    size: [2, 2],
    layers: [
      { kind: 'sculpt', name: 'brushed' },
      { kind: 'sculpt', name: 'empty' },
      { kind: 'heightmap', name: 'imported' },
      { kind: 'noise', name: 'painted', mask: { kind: 'painted' } },
      { kind: 'noise', name: 'steep', mask: { kind: 'slope' } },
    ],
  });
  const offset = buildField(grid, () => Float32Array.of(0, 1, 0, 0));
  const { kept, leftOut } = splitOffData({ grid, layers: layers.with(0, { ...layers[0], fields: { offset } }) });
  expect(leftOut.map(({ name }) => name)).toEqual(['brushed', 'imported', 'painted']);
  expect(kept.layers.map(({ name }) => name)).toEqual(['empty', 'steep']);
  expect(() => refuseDataKinds(kept)).not.toThrow();
});
