import { expect, test } from 'vitest';
import { KnollError } from '../errors';
import { layerKinds } from '../layers/kinds';
import { parseRecipe, toRecipe } from './recipe';

test('what is left out has a default', () => {
  const { grid, layers } = parseRecipe({ layers: [{ kind: 'nodes', nodes: [{ x: 1, z: 2, height: 3 }] }] });
  expect(grid).toEqual({ width: 513, height: 513, cellSize: [4, 4] });
  expect(layers).toMatchObject([
    { name: 'Height nodes', visible: true, opacity: 1, params: { mode: 'pin', nodes: [{ radius: 100, core: 0 }] } },
  ]);
});

test.each(layerKinds.map(({ kind }) => kind))('a %s layer is the same after a trip through JSON', (kind) => {
  const terrain = parseRecipe({ size: [9, 5], layers: [{ kind, name: 'A "b"', opacity: 0.5, locked: true }] });
  const again = parseRecipe(JSON.parse(JSON.stringify(toRecipe(terrain))));
  expect(again).toEqual({ ...terrain, layers: [{ ...terrain.layers[0], id: expect.any(Number) }] });
});

test.each<[unknown, RegExp]>([
  [[], /a recipe must be an object/],
  [{ format: 99, later: true }, /format 99.*Update Knoll/],
  [{ sise: [9, 9] }, /unknown key "sise". Allowed: .*size/],
  [{ size: [9, 9000] }, /"size" must be .*8,?193.*not \[9,9000\]/],
  [{ cellSize: [0, 1] }, /"cellSize" must be/],
  [{ layers: [7] }, /layer 1 must be an object/],
  [{ layers: [{ kind: 'sculpt' }, { kind: 'lava' }] }, /layer 2: "kind" must be one of .*sculpt.*not "lava"/],
  [{ layers: [{ kind: 'sculpt', name: 'Dunes', opacity: 2 }] }, /layer 1 \("Dunes"\): "opacity" must be .*not 2/],
  [{ layers: [{ kind: 'nodes', mode: 'mean' }] }, /"mode" must be .*pin.*average.*not "mean"/],
  [{ layers: [{ kind: 'nodes', nodes: [{ x: 1, z: 1 }] }] }, /At nodes\[0\]\.height/],
])('%j is refused with its cause', (recipe, message) => {
  expect(() => parseRecipe(recipe)).toThrow(KnollError);
  expect(() => parseRecipe(recipe)).toThrow(message);
});
