import { kindOf, maskKindOf } from '../layers/kinds';
import type { Operator } from '../layers/layer';
import { infoOf, MAX_SEED, type Params } from '../layers/params';
import { seededRandom } from '../maths';
import type { Terrain } from './terrain';

function seedKeys({ params }: Operator): string[] {
  return Object.keys(params).filter((key) => infoOf(params[key])?.control === 'seed');
}

export function hasSeeds({ layers }: Terrain): boolean {
  return layers.some(
    (layer) => seedKeys(kindOf(layer)).length > 0 || (layer.mask && seedKeys(maskKindOf(layer.mask)).length > 0),
  );
}

/** Gives every layer and mask a seed of its own, drawn from `seed` from the bottom of the stack up. */
export function reseed(terrain: Terrain, seed: number): Terrain {
  // The stream repeats no value within 2³² draws, so no two seeds are the same.
  const random = seededRandom(seed);
  const reseeded = <T extends { params: Params }>(holder: T, operator: Operator): T => {
    const seeds = seedKeys(operator).map((key) => [key, random() * (MAX_SEED + 1)] as const);
    return { ...holder, params: { ...holder.params, ...Object.fromEntries(seeds) } };
  };
  const layers = terrain.layers.map((layer) => ({
    ...reseeded(layer, kindOf(layer)),
    ...(layer.mask && { mask: reseeded(layer.mask, maskKindOf(layer.mask)) }),
  }));
  return { ...terrain, layers };
}
