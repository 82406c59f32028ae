import type { HeightNode } from '../kernels/pins';
import { erodedMask } from '../masks/eroded';
import { heightMask } from '../masks/height';
import { noiseMask } from '../masks/noise';
import { paintedMask } from '../masks/painted';
import { slopeMask } from '../masks/slope';
import { blur } from './blur';
import { clamp } from './clamp';
import { curve } from './curve';
import { deterrace } from './deterrace';
import { droplets } from './droplets';
import { erosion } from './erosion';
import { formula } from './formula';
import { heightmap } from './heightmap';
import type { Layer, LayerKind, Operator } from './layer';
import { nodes } from './nodes';
import { noise } from './noise';
import { path } from './path';
import { processingNoise } from './processing-noise';
import { sculpt } from './sculpt';
import { stamp } from './stamp';
import { streamPower } from './stream-power';
import { terrace } from './terrace';
import { thermal } from './thermal';
import { waves } from './waves';

export const layerKinds: readonly LayerKind[] = [
  noise,
  processingNoise,
  waves,
  formula,
  sculpt,
  nodes,
  stamp,
  path,
  heightmap,
  erosion,
  streamPower,
  droplets,
  thermal,
  terrace,
  blur,
  curve,
  clamp,
  deterrace,
];

export const maskKinds: readonly Operator[] = [heightMask, slopeMask, noiseMask, erodedMask, paintedMask];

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

/** The pads that a layer makes level. One that is hidden, faded or masked makes none. */
export function padsOf(layer: Layer): readonly HeightNode[] {
  const isWhole = layer.visible && layer.opacity === 1 && layer.blend === 'replace' && !layer.mask;
  return (isWhole && kindOf(layer).pads?.(layer.params)) || [];
}
