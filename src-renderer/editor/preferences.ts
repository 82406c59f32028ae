import { effect, signal, type Signal } from '@preact/signals';
import { z } from 'zod';
import '../../src-core/layers/params';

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

/** A signal that outlives the window. A stored value that no longer fits `schema` gives way to `initial`. */
export function remembered<T>(key: string, schema: z.ZodType<T>, initial: T): Signal<T> {
  const setting = signal(schema.catch(initial).parse(JSON.parse(localStorage.getItem(key) ?? 'null')));
  effect(() => localStorage.setItem(key, JSON.stringify(setting.value)));
  return setting;
}

export const drawMode = signal<Appearance['draw']>('solid');
export const colourMode = signal<Appearance['colour']>('ground');
export const lightTheme = remembered('lightTheme', z.boolean(), false);
export const mapMode = remembered('mapMode', z.enum(MAP_MODES), 'off');

effect(() => {
  document.documentElement.dataset.theme = lightTheme.value ? 'light' : 'dark';
});
