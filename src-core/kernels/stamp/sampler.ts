import { LRUCache } from 'lru-cache';
import { lerp, seededRandom, smoothstep } from '../../maths';
import { draw, noiseCanvas, radius, SIDE, SPACING } from './canvas';
import { LANDFORMS, type LandformName } from './landforms';

type Sampler = (u: number, v: number) => number;

/** How often the grain repeats across a stamp. It is no whole number, so that it never lines up with the canvas. */
const GRAIN_REPEATS = 9.3;
/** The grain's height, as a share of what the land rises over one sample of the canvas. */
const ROUGHNESS = 0.45;

let grain: Float32Array | undefined;

/** The landform scaled to reach 1 or −1, and brought to nothing at the rim. */
function drawLandform(name: LandformName, seed: number): Float32Array {
  const drawn = LANDFORMS[name](Math.floor(seededRandom(seed)() * 2 ** 31));
  const heights = draw((u, v, at) => drawn[at] * (1 - smoothstep(0.88, 0.98, radius(u, v))));
  const extreme = heights.reduce((most, height) => Math.max(most, Math.abs(height)), 0);
  return heights.map((height) => height / extreme);
}

/** Repeating noise, at a position in repeats. */
function grainAt(values: Float32Array, u: number, v: number): number {
  const x = (u - Math.floor(u)) * (SIDE - 1.001);
  const z = (v - Math.floor(v)) * (SIDE - 1.001);
  const at = (z | 0) * SIDE + (x | 0);
  const t = x - (x | 0);
  return lerp(lerp(values[at], values[at + 1], t), lerp(values[at + SIDE], values[at + SIDE + 1], t), z - (z | 0));
}

/** A quadratic B-spline, whose slope is continuous, so that a fine grid shows no facets. */
function spline(before: number, here: number, after: number, t: number): number {
  return here + 0.5 * t * (after - before) + 0.5 * (t * t + 0.25) * (after + before - 2 * here);
}

function createSampler(name: LandformName, seed: number): Sampler {
  const heights = drawLandform(name, seed);
  const rock = (grain ??= noiseCanvas(1, 0.12, 4, { tileable: true, gain: 0.4 }));
  const roughness = name === 'dunes' ? 0 : ROUGHNESS;
  return (u, v) => {
    if (u * u + v * v >= 0.98) return 0;
    const x = (u + 1) / SPACING;
    const z = (v + 1) / SPACING;
    const column = (x + 0.5) | 0;
    const row = (z + 0.5) | 0;
    const at = row * SIDE + column;
    const north = spline(heights[at - SIDE - 1], heights[at - SIDE], heights[at - SIDE + 1], x - column);
    const middle = spline(heights[at - 1], heights[at], heights[at + 1], x - column);
    const south = spline(heights[at + SIDE - 1], heights[at + SIDE], heights[at + SIDE + 1], x - column);
    const eastward = lerp(heights[at] - heights[at - 1], heights[at + 1] - heights[at], x - column + 0.5);
    const southward = lerp(middle - north, south - middle, z - row + 0.5);
    const detail = grainAt(rock, (u * GRAIN_REPEATS) / 2, (v * GRAIN_REPEATS) / 2);
    return spline(north, middle, south, z - row) + roughness * radius(eastward, southward) * detail;
  };
}

const samplers = new LRUCache<string, Sampler>({ max: 64 });

/** A landform's height from −1 to 1, at a place from −1 to 1. It is drawn once for each seed. */
export function landformSampler(name: LandformName, seed: number): Sampler {
  const key = `${name} ${seed}`;
  const sampler = samplers.get(key) ?? createSampler(name, seed);
  samplers.set(key, sampler);
  return sampler;
}
