import { buildField, fieldToArray } from '../../field/field';
import type { Grid } from '../../field/grid';
import { clamp, seededRandom } from '../../maths';
import { boxBlur } from '../blur';
import { fractalNoise } from '../noise/fractal';
import type { Fractal } from '../noise/plan';

/** A landform is drawn on a square of this many samples a side, which runs from −1 to 1. */
export const SIDE = 385;
export const SPACING = 2 / (SIDE - 1);

/** How much gentler each octave of gullies is than the last. */
const FADE = 0.82;

const GRID: Grid = { width: SIDE, height: SIDE, cellSize: [SPACING, SPACING] };

export function draw(value: (u: number, v: number, at: number) => number): Float32Array {
  const result = new Float32Array(SIDE * SIDE);
  for (let row = 0, at = 0; row < SIDE; row++) {
    for (let column = 0; column < SIDE; column++, at++) result[at] = value(column * SPACING - 1, row * SPACING - 1, at);
  }
  return result;
}

export function radius(u: number, v: number): number {
  return Math.sqrt(u * u + v * v);
}

/** Noise between about −1 and 1. */
export function noiseCanvas(seed: number, featureSize: number, octaves: number, more?: Partial<Fractal>): Float32Array {
  const fractal: Fractal = {
    seed,
    featureSize,
    octaves,
    height: 2,
    basis: 'perlin',
    style: 'plain',
    lacunarity: 2.1,
    gain: 0.5,
    warp: 0,
    tileable: false,
    offset: [0, 0],
    ...more,
  };
  return fieldToArray(buildField(GRID, (rect) => fractalNoise(fractal, GRID, rect))).map((value) => value - 1);
}

export interface Gullies {
  /** From one of the largest gullies to the next. */
  readonly spacing: number;
  readonly octaves: number;
  /** How steep their sides are, as a share of the slope that they run down. */
  readonly depth: number;
  /** How much of that each sample takes. */
  readonly mask?: Float32Array;
}

/**
 * Cuts gullies that run downhill, as stripes along the slope around scattered points.
 * Each octave follows the slopes that the last one left, so small gullies branch off the sides of large ones.
 */
export function cutGullies(land: Float32Array, seed: number, { spacing, octaves, depth, mask }: Gullies): Float32Array {
  const random = seededRandom(seed);
  let heights = land;
  for (let octave = 0; octave < octaves; octave++) {
    const wavelength = spacing / 2 ** octave;
    const cells = Math.ceil(2 / wavelength) + 2;
    const phases = Float32Array.from({ length: cells * cells }, random);
    const blur = Math.max(1, Math.round(wavelength / SPACING / 7));
    const soft = boxBlur(boxBlur(heights, SIDE, blur, blur), SIDE, blur, blur);
    const before = heights;
    heights = draw((u, v, at) => {
      if (u * u + v * v > 0.98) return before[at];
      const east = (soft[at + 1] - soft[at - 1]) / (2 * SPACING);
      const south = (soft[at + SIDE] - soft[at - SIDE]) / (2 * SPACING);
      const slope = radius(east, south);
      if (slope < 1e-4) return before[at];
      const x = (u + 1) / wavelength;
      const z = (v + 1) / wavelength;
      const column = Math.floor(x);
      const row = Math.floor(z);
      let sum = 0;
      for (let corner = 0; corner < 4; corner++) {
        const dx = x - column - (corner & 1);
        const dz = z - row - (corner >> 1);
        const turns = (dz * east - dx * south) / slope + phases[(row + (corner >> 1)) * cells + column + (corner & 1)];
        sum += near(dx) * near(dz) * (Math.abs(turns - Math.floor(turns) - 0.5) - 0.25);
      }
      return before[at] + sum * depth * FADE ** octave * wavelength * clamp(slope, 0, 2) * (mask ? mask[at] : 1);
    });
  }
  return heights;
}

function near(offset: number): number {
  return 1 - offset * offset * (3 - 2 * Math.abs(offset));
}
