import { noiseMask } from '../masks/noise';
import { heightmap } from './heightmap';
import type { LayerKind, Operator } from './layer';
import { nodes } from './nodes';
import { noise } from './noise';
import { sculpt } from './sculpt';

export const layerKinds: readonly LayerKind[] = [noise, sculpt, nodes, heightmap];

export const maskKinds: readonly Operator[] = [noiseMask];

function named<T extends Operator>(operators: readonly T[], kind: string): T {
  const found = operators.find((operator) => operator.kind === kind);
  if (!found) throw new Error(`No kind is named ${kind}`);
  return found;
}

export function kindOf(layer: { readonly kind: string }): LayerKind {
  return named(layerKinds, layer.kind);
}

export function maskKindOf(mask: { readonly kind: string }): Operator {
  return named(maskKinds, mask.kind);
}
