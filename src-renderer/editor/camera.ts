import { effect, signal } from '@preact/signals';
import { Camera } from '../viewport/camera';
import { land } from './land';

export const camera = signal(new Camera());

let framedOpening = 0;

// Each terrain starts in full view, once the view has a size.
effect(() => {
  if (!land.value || land.value.opening === framedOpening || camera.value.width <= 1) return;
  framedOpening = land.value.opening;
  camera.value = camera.value.reset(land.value);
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
