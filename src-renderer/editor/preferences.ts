import { effect, signal, type Signal } from '@preact/signals';
import { z } from 'zod';
import '../../src-core/layers/params';
import { request } from './bridge';

export const DRAW_MODES = ['solid', 'wireframe', 'points'] as const;
export const COLOUR_MODES = ['ground', 'tint', 'gray', 'wheel'] as const;
export const MAP_MODES = ['off', 'inset', 'beside'] as const;

export interface Appearance {
  readonly draw: (typeof DRAW_MODES)[number];
  readonly colour: (typeof COLOUR_MODES)[number];
  readonly lightTheme: boolean;
  /** In metres, in metres and in degrees. Each is left out while its marks are off. */
  readonly contourInterval?: number;
  readonly gridSpacing?: number;
  readonly steepAngle?: number;
}

const stored = await request('readPreferences', undefined);

/** A signal that outlives the window. A stored value that no longer fits `schema` gives way to `initial`. */
export function remembered<T>(key: string, schema: z.ZodType<T>, initial: T): Signal<T> {
  const setting = signal(schema.catch(initial).parse(stored[key]));
  let kept = JSON.stringify(setting.peek());
  // Only a change is sent, so that a second copy of the editor does not undo what the first one chose.
  effect(() => {
    const json = JSON.stringify(setting.value);
    if (json !== kept) void request('setPreference', { key, json });
    kept = json;
  });
  return setting;
}

export const drawMode = remembered('drawMode', z.enum(DRAW_MODES), 'solid');
export const colourMode = remembered('colourMode', z.enum(COLOUR_MODES), 'ground');
export const lightTheme = remembered('lightTheme', z.boolean(), false);
export const mapMode = remembered('mapMode', z.enum(MAP_MODES), 'off');

effect(() => {
  document.documentElement.dataset.theme = lightTheme.value ? 'light' : 'dark';
});
