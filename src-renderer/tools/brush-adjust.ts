import { signal } from '@preact/signals';
import { clamp } from '../../src-core/maths';
import { heldKey } from '../editor/held-key';
import { brushSize, brushStrength, setBrushSize } from './brush-settings';
import type { Gesture, Pointer } from './tool';

const PIXELS_TO_DOUBLE = 100;
const PIXELS_TO_FULL_STRENGTH = 250;
/** A drag changes one value: the one along which it first goes this far. */
const DECIDING_PIXELS = 4;

export const isAdjustKeyHeld = heldKey('x');
/** Where a drag that changes the brush began. The ring stays there. */
export const adjustingAt = signal<Pointer | undefined>(undefined);

/** Sideways changes the size, and up or down the strength. */
export function adjustBrush(start: Pointer): Gesture {
  const [size, strength] = [brushSize.value, brushStrength.value];
  let isSideways: boolean | undefined;
  adjustingAt.value = start;
  return {
    move(pointers) {
      const { screen } = pointers.at(-1)!;
      const [right, up] = [screen.x - start.screen.x, start.screen.y - screen.y];
      if (isSideways === undefined && Math.hypot(right, up) < DECIDING_PIXELS) return;
      isSideways ??= Math.abs(right) >= Math.abs(up);
      if (isSideways) setBrushSize(size * 2 ** (right / PIXELS_TO_DOUBLE));
      else brushStrength.value = clamp(Math.round(100 * (strength + up / PIXELS_TO_FULL_STRENGTH)) / 100, 0.01, 1);
    },
    finish: () => (adjustingAt.value = undefined),
    cancel() {
      adjustingAt.value = undefined;
      brushSize.value = size;
      brushStrength.value = strength;
    },
  };
}
