import { replaceLayer, terrainFromSurface, type Terrain } from '../document/terrain';
import { Evaluator } from '../evaluate/evaluator';
import { fieldFromArray, fieldToArray } from '../field/field';
import type { Point } from '../field/grid';
import type { Brush } from './brush';
import { clone } from './clone';
import { erase } from './erase';
import { erode } from './erode';
import { flatten } from './flatten';
import { noise } from './noise';
import { lower, raise } from './raise';
import { Ramp } from './ramp';
import { SculptCanvas } from './sculpt-canvas';
import { setHeight } from './set-height';
import { PLAIN_BRUSH, type BrushSettings } from './settings';
import { sharpen } from './sharpen';
import { smooth } from './smooth';
import { smudge } from './smudge';
import type { PointerSample } from './spacing';
import { Stroke } from './stroke';
import { sculptTarget } from './target';
import { terrace } from './terrace';

export const grid = { width: 300, height: 80, cellSize: [1, 2] } as const;
export const SETTINGS = { ...PLAIN_BRUSH, size: 40, strength: 0.6, falloff: 0.7 };

export const BRUSHES: Readonly<Record<string, Brush | 'ramp'>> = {
  raise,
  lower,
  smooth,
  flatten,
  setHeight: setHeight(7),
  ramp: 'ramp',
  terrace: terrace(4),
  noise: noise(15, 1),
  sharpen,
  smudge,
  erode,
  clone: clone({ x: 60, z: 50 }),
  erase,
};

export function landOf(height: (column: number, row: number) => number): Terrain {
  const data = Float32Array.from({ length: 300 * 80 }, (_, i) => height(i % 300, Math.floor(i / 300)));
  return terrainFromSurface({ grid, heights: fieldFromArray(grid, data) }, 'base');
}

export function paint(
  start: Terrain,
  brush: Brush | 'ramp',
  samples: readonly PointerSample[],
  changes: Partial<BrushSettings> = {},
  isLate?: () => boolean,
): Terrain {
  const { terrain, layerId } = sculptTarget(start, undefined);
  const canvas = new SculptCanvas(terrain, layerId, new Evaluator());
  const settings = { ...SETTINGS, ...changes };
  const point: Point = samples[0];
  const drawing =
    brush === 'ramp'
      ? new Ramp(canvas, settings, point)
      : new Stroke(start.grid, settings, brush(canvas, { point, invert: false }));
  for (const sample of samples) {
    drawing.moveTo(sample);
    drawing.paint(isLate);
  }
  drawing.paint();
  return replaceLayer(terrain, (drawing instanceof Ramp ? drawing : canvas).snapshot());
}

export const heightsOf = (terrain: Terrain): Float32Array => fieldToArray(new Evaluator().surface(terrain).heights);
/** The index of the sample at a place in metres. */
export const at = (x: number, z: number): number => (z / 2) * 300 + x;
export const largestGap = (a: Float32Array, b: Float32Array): number =>
  a.reduce((gap, value, i) => Math.max(gap, Math.abs(value - b[i])), 0);
export const held = (x: number, z: number, milliseconds: number): PointerSample[] =>
  [0, milliseconds].map((time) => ({ x, z, time }));
export const line = (x: number, z: number, toX: number, toZ: number): PointerSample[] => [
  { x, z, time: 0 },
  { x: toX, z: toZ, time: 500 },
];

/** A layer of brush work that raises all of a terrain, for Erase to work on. */
export const lifted = (terrain: Terrain): Terrain => paint(terrain, raise, held(0, 0, 0), { size: 700, falloff: 0 });

export const flat = landOf(() => 0);
export const rough = landOf((column, row) => column / 10 + Math.sin(column * row));
export const worked = lifted(rough);
