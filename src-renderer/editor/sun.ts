import { z } from 'zod';
import { clamp } from '../../src-core/maths';
import type { Gesture, ScreenPoint } from '../tools/tool';
import type { Sun } from '../viewport/daylight';
import { heldKey } from './held-key';
import { remembered } from './preferences';

export const LOWEST_SUN = 2;
const DEGREES_PER_PIXEL = { direction: 0.5, elevation: 0.2 };

const schema = z.object({ direction: z.number().min(0).max(360), elevation: z.number().min(LOWEST_SUN).max(90) });

export const sun = remembered<Sun>('sun', schema, { direction: 252, elevation: 27 });

const isKeyHeld = heldKey('l');

/** Undefined unless L is held. */
export function dragSun(from: ScreenPoint): Gesture | undefined {
  if (!isKeyHeld.value) return undefined;
  const start = sun.value;
  return {
    move(pointers) {
      const { x, y } = pointers.at(-1)!.screen;
      const direction = Math.round(start.direction - (x - from.x) * DEGREES_PER_PIXEL.direction);
      const elevation = Math.round(start.elevation - (y - from.y) * DEGREES_PER_PIXEL.elevation);
      sun.value = { direction: ((direction % 360) + 360) % 360, elevation: clamp(elevation, LOWEST_SUN, 90) };
    },
    finish() {},
    cancel: () => (sun.value = start),
  };
}
