import { expect, test } from 'vitest';
import { KnollError } from '../errors';
import { emptyField } from '../field/field';
import { applyOverride } from './overrides';
import { parseRecipe, toRecipe } from './recipe';
import { hasSeeds, reseed } from './reseed';

const terrain = parseRecipe({
  layers: [
    { kind: 'noise', mask: { kind: 'noise' } },
    { kind: 'noise', name: 'Mt. Doom v1.2', mask: { kind: 'height' } },
    { kind: 'processing-noise' },
    { kind: 'formula' },
    { kind: 'nodes', nodes: [{ x: 1, z: 2, height: 3 }] },
  ],
});
const { layers: before } = toRecipe(terrain);

test.each<[string, number, object]>([
  ['1.seed=5', 0, { seed: 5 }],
  ['Noise.height=+.5e2', 0, { height: 50 }],
  ['mt. doom v1.2.visible=False', 1, { visible: false }],
  ['2.blend=Max', 1, { blend: 'max' }],
  ['2.name=007', 1, { name: '007' }],
  ['2.mask.from=-12', 1, { mask: { ...(before[1].mask as object), from: -12 } }],
  ['2.mask=none', 1, { mask: undefined }],
  ['2.mask.kind=slope', 1, { mask: expect.objectContaining({ kind: 'slope' }) }],
  ['3.mask={"kind":"slope","invert":true}', 2, { mask: expect.objectContaining({ kind: 'slope', invert: true }) }],
  ['processing-noise.offset=1,2', 2, { offset: [1, 2] }],
  ['3.offset = [1, -2]', 2, { offset: [1, -2] }],
  ['3.offset=4', 2, { offset: [4, 4] }],
  ['3.offset.1=4', 2, { offset: [0, 4] }],
  ['formula.expression=5', 3, { expression: '5' }],
  ['formula.expression=max(h, 2.5) * (x >= 1.5)', 3, { expression: 'max(h, 2.5) * (x >= 1.5)' }],
  ['nodes.nodes.0.height=60', 4, { nodes: [{ x: 1, z: 2, height: 60, radius: 100, core: 0 }] }],
  ['5.nodes.1={"x":7,"z":8,"height":9}', 4, { nodes: [expect.anything(), expect.objectContaining({ height: 9 })] }],
  ['5.nodes=[]', 4, { nodes: [] }],
])('%s changes that and nothing else', (override, index, change) => {
  const { layers } = toRecipe(applyOverride(terrain, override));
  expect(layers).toEqual(before.with(index, { ...before[index], ...change }));
});

test.each([
  ['seed=5', /LAYER\.KEY=VALUE/],
  ['1.seed', /LAYER\.KEY=VALUE/],
  ['noise.seed=5', /fits several layers.*: 1 "Noise" \(noise\), 2 "Mt\. Doom v1\.2" \(noise\)$/],
  ['lava.seed=5', /"lava"\. The layers are 1 "Noise".*5 "Height nodes" \(nodes\)/],
  ['0.seed=5', /no layer has/],
  ['6.seed=5', /no layer has/],
  ['1.sead=5', /layer 1 \("Noise"\): unknown key "sead"\. Allowed: .*seed/],
  ['1.__proto__.seed=5', /unknown key "__proto__"/],
  ['1.seed=', /"seed" must be a whole number/],
  ['1.opacity=0,5', /"opacity" must be a number from 0 to 1, not \[0,5\]/],
  ['1.blend=screen', /must be one of add, .*not "screen"/],
  ['1.seed.x=1', /"seed" is a single value/],
  ['1.kind=waves', /kind cannot be changed/],
  ['3.mask.from=1', /layer 3 .*has no mask/],
  ['3.mask=painted', /needs painted data/],
  ['4.expression=1 +* 2', /layer 4 .*"expression"/],
  ['5.nodes.1.height=1', /"nodes" has no item "1"\. Its items are 0 to 0/],
  ['5.nodes.0.hieght=1', /nodes\[0\].*hieght/],
])('%s is refused with its cause', (override, message) => {
  expect(() => applyOverride(terrain, override)).toThrow(KnollError);
  expect(() => applyOverride(terrain, override)).toThrow(message);
});

test('painted data stays with its layer, and goes with its mask', () => {
  const { grid, layers } = parseRecipe({ layers: [{ kind: 'sculpt', mask: { kind: 'painted' } }] });
  const fields = { offset: emptyField(grid), mask: emptyField(grid) };
  const painted = { grid, layers: [{ ...layers[0], fields }] };
  expect(applyOverride(painted, 'sculpt.opacity=0.5').layers[0].fields).toEqual(fields);
  expect(applyOverride(painted, 'sculpt.mask=none').layers[0].fields).toEqual({ offset: fields.offset });
});

test('reseeding changes every seed, each differently, and nothing else', () => {
  const SEED = /"seed":\d+/g;
  const text = (seed: number) => JSON.stringify(toRecipe(parseRecipe(toRecipe(reseed(terrain, seed)))).layers);
  expect(new Set([0, 1, 2, 2 ** 32 - 1].flatMap((seed) => text(seed).match(SEED))).size).toBe(4 * 5);
  expect(text(7)).toBe(text(7));
  expect(text(7).replace(SEED, '')).toBe(JSON.stringify(before).replace(SEED, ''));
  expect([terrain, { ...terrain, layers: terrain.layers.slice(4) }].map(hasSeeds)).toEqual([true, false]);
});
