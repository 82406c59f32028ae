import type { Signal } from '@preact/signals';
import type { Surface } from '../../src-core/field/surface';
import { clamp } from '../../src-core/maths';
import type { ScreenPoint } from '../tools/tool';
import type { Camera } from './camera';

/** Starts to orbit or pan if the button and keys ask for it, and returns what follows the pointer. */
export function startNavigation(
  camera: Signal<Camera>,
  surface: Surface,
  event: PointerEvent,
  start: ScreenPoint,
): ((to: ScreenPoint) => void) | undefined {
  if (event.button === 0 && !event.altKey) return undefined;
  const pans = event.button === 1 || event.shiftKey;
  const held = camera.value.anchorAt(start, surface);
  camera.value = camera.value.anchored(surface);
  let last = start;
  return (to) => {
    const [dx, dy] = [to.x - last.x, to.y - last.y];
    camera.value = (pans ? camera.value.panned(held, dx, dy) : camera.value.orbited(dx, dy)).keptAbove(surface);
    last = to;
  };
}

/** The wheel and a pinch zoom. With Shift two fingers pan, and with Alt they orbit. */
export function navigateByWheel(camera: Signal<Camera>, surface: Surface, event: WheelEvent, at: ScreenPoint): void {
  const from = camera.value.anchored(surface);
  const anchor = from.anchorAt(at, surface);
  const { deltaX, deltaY } = event;
  // A pinch arrives as a wheel event with Ctrl, in much smaller steps.
  const factor = Math.exp(clamp(deltaY * (event.ctrlKey ? 0.01 : 0.0015), -0.4, 0.4));
  if (event.shiftKey) camera.value = from.panned(anchor, -deltaX, -deltaY).keptAbove(surface);
  else if (event.altKey) camera.value = from.orbited(-deltaX / 2, -deltaY / 2).keptAbove(surface);
  else camera.value = from.zoomed(anchor, factor, surface).keptAbove(surface);
}
