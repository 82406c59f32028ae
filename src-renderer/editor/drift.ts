import { signal } from '@preact/signals';
import { replaceLayer } from '../../src-core/document/terrain';
import { kindOf } from '../../src-core/layers/kinds';
import type { Layer } from '../../src-core/layers/layer';
import { begin, selectedLayer, terrain } from './session';

/** Ends the drift that is playing, if one is. */
export const stopDrift = signal<((how: 'commit' | 'cancel') => void) | undefined>(undefined);

/** The layer that Play moves: the selected one if it can drift, or else the highest that can. */
export function driftingLayer(): Layer | undefined {
  return [selectedLayer.value, ...terrain.value.layers.toReversed()].find(
    (layer) => layer && layer.visible && !layer.locked && kindOf(layer).drifted !== undefined,
  );
}

/** Scrolls a layer on every frame. Pausing keeps that frame as one undo step, and so does any other edit. */
export function playDrift(): void {
  const layer = driftingLayer();
  if (!layer) return;
  const transaction = begin('Drift');
  const started = performance.now();
  const stop = (how: 'commit' | 'cancel'): void => {
    cancelAnimationFrame(frame);
    stopDrift.value = undefined;
    transaction[how]();
  };
  const advance = (time: number): void => {
    if (!transaction.isOpen()) return stop('commit');
    const params = kindOf(layer).drifted!(layer.params, Math.max(0, time - started) / 1000);
    frame = requestAnimationFrame(advance);
    transaction.update(replaceLayer(transaction.start, { ...layer, params }));
  };
  let frame = requestAnimationFrame(advance);
  stopDrift.value = stop;
}
