import { computed, signal, type ReadonlySignal } from '@preact/signals';
import { landUnder } from '../tools/ground';
import type { Pointer, View } from '../tools/tool';
import { land } from './land';

/** The pointer while it is over the 3D view or the map, and not moving the camera. `source` is that view. */
export const hovering = signal<(Omit<Pointer, 'view'> & { source: ReadonlySignal<View> }) | undefined>(undefined);

export const pointer = computed(
  (): Pointer | undefined => hovering.value && { ...hovering.value, view: hovering.value.source.value },
);

/** The pointer as `view` sees it: over the same land, wherever the mouse really is. */
export function pointerIn(view: View): Pointer | undefined {
  const real = pointer.value;
  if (!real || real.view === view) return real;
  const ground = land.value && landUnder(land.value, real);
  const screen = ground && view.project(ground);
  if (!screen) return undefined;
  const echo: View = {
    // This view's own ray could stop at a hill in front of that land.
    rayAt: (point) => (point === screen ? real.view.rayAt(real.screen) : view.rayAt(point)),
    project: (point) => view.project(point),
    metresPerPixel: (point) => view.metresPerPixel(point),
  };
  return { ...real, view: echo, screen };
}
