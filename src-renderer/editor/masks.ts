import type { Grid } from '../../src-core/field/grid';
import { maskKindOf } from '../../src-core/layers/kinds';
import { defaultParams, type Layer } from '../../src-core/layers/layer';
import { landRange, showsMask } from './land';
import { openings, selectedLayerId } from './session';

/** A layer with a fresh mask of one kind, or with none. */
export function withMask(layer: Layer, kind: string | undefined, grid: Grid): Layer {
  const { mask: _painted, ...fields } = layer.fields;
  if (kind === undefined) return { ...layer, fields, mask: undefined };
  const operator = maskKindOf({ kind });
  const params = { ...defaultParams(operator), ...operator.suggest?.(grid, landRange()) };
  return { ...layer, fields, mask: { kind, params, invert: false } };
}

// A mask shows while it is worked on, not whenever its layer is selected.
for (const cause of [selectedLayerId, openings]) cause.subscribe(() => (showsMask.value = false));
