import { computed, effect, signal } from '@preact/signals';
import { extentOf } from '../../src-core/field/grid';
import { tidy } from '../../src-core/maths';
import { Camera } from '../viewport/camera';
import { land } from './land';

export const camera = signal(new Camera());

const hasSize = computed(() => camera.value.width > 1);
let framed = { opening: 0, extent: '' };

// Each terrain starts in full view, and comes back into it when it is cropped or extended.
effect(() => {
  if (!land.value || !hasSize.value) return;
  const now = {
    opening: land.value.opening,
    extent: extentOf(land.value.grid)
      .map((side) => tidy(side))
      .join(),
  };
  if (now.opening !== framed.opening) camera.value = camera.peek().reset(land.value);
  else if (now.extent !== framed.extent) camera.value = camera.peek().framed(land.value);
  framed = now;
});

export function frameTerrain(): void {
  if (land.value) camera.value = camera.value.framed(land.value);
}

/** Looks straight down, north up, or back from there. */
export function toggleTopView(): void {
  if (!land.value) return;
  const isFromTop = camera.value.pose.pitch === Math.PI / 2;
  camera.value = isFromTop ? camera.value.reset(land.value) : camera.value.fromTop(land.value);
}
