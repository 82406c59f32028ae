import { LRUCache } from 'lru-cache';
import { lerp } from '../maths';

const LATTICE_SIZE = 4096;
const WRAP = LATTICE_SIZE - 1;
const ROW_STRIDE = 16;
const COSINE_STEPS = 360;

export interface NoiseDetail {
  readonly seed: number;
  readonly octaves: number;
  readonly falloff: number;
  readonly smooth: boolean;
}

/** The first draws of `nextFloat` from java.util.Random. */
function drawLattice(seed: number): Float32Array {
  const multiplier = 0x5deece66dn;
  let state = BigInt(seed) ^ multiplier;
  return Float32Array.from({ length: LATTICE_SIZE }, () => {
    state = BigInt.asUintN(48, state * multiplier + 11n);
    return Number(state >> 24n) / 2 ** 24;
  });
}

const lattices = new LRUCache<number, Float32Array>({ max: 16, memoMethod: drawLattice });

function ease(fraction: number): number {
  return (1 - Math.cos(Math.PI * fraction)) / 2;
}

const easeTable = Float32Array.from({ length: COSINE_STEPS + 1 }, (_, k) => ease(k / COSINE_STEPS));

function steppedEase(fraction: number): number {
  return easeTable[Math.floor(Math.fround(fraction * COSINE_STEPS))];
}

/** Processing's noise times `height` at each of `xs` on each of `zs`, row by row. */
export function processingNoiseGrid(
  { seed, octaves, falloff, smooth }: NoiseDetail,
  xs: Float64Array,
  zs: Float64Array,
  height: number,
): Float32Array {
  const lattice = lattices.memo(seed);
  const weightAt = smooth ? ease : steppedEase;
  const width = xs.length;
  const result = new Float32Array(width * zs.length);
  const cells = new Int32Array(width);
  const weights = new Float64Array(width);
  const north = new Float64Array(width);
  const rise = new Float64Array(width);

  for (let octave = 0; octave < octaves; octave++) {
    const frequency = 2 ** octave;
    const amplitude = 0.5 * falloff ** octave * height;
    for (let i = 0; i < width; i++) {
      const x = Math.abs(xs[i]) * frequency;
      cells[i] = Math.floor(x) & WRAP;
      weights[i] = weightAt(x - Math.floor(x));
    }
    let blendedRow = -1;
    for (let j = 0; j < zs.length; j++) {
      const z = Math.abs(zs[j]) * frequency;
      const row = Math.floor(z) & WRAP;
      // All the samples between two lattice rows share the blends along x.
      if (row !== blendedRow) {
        blendedRow = row;
        for (let i = 0; i < width; i++) {
          const at = cells[i] + ROW_STRIDE * row;
          north[i] = amplitude * alongRow(lattice, at, weights[i]);
          rise[i] = amplitude * alongRow(lattice, at + ROW_STRIDE, weights[i]) - north[i];
        }
      }
      const down = weightAt(z - Math.floor(z));
      for (let i = 0, at = j * width; i < width; i++, at++) result[at] += north[i] + down * rise[i];
    }
  }
  return result;
}

function alongRow(lattice: Float32Array, at: number, weight: number): number {
  return lerp(lattice[at & WRAP], lattice[(at + 1) & WRAP], weight);
}

/** The same noise at any one point, with Processing's default detail and a smooth cosine. */
export function processingNoiseAt(seed: number): (x: number, z: number) => number {
  const lattice = lattices.memo(seed);
  return (x, z) => {
    let sum = 0;
    for (let frequency = 1; frequency <= 8; frequency *= 2) {
      const u = Math.abs(x) * frequency;
      const v = Math.abs(z) * frequency;
      const at = (Math.floor(u) & WRAP) + ROW_STRIDE * (Math.floor(v) & WRAP);
      const across = ease(u - Math.floor(u));
      const down = ease(v - Math.floor(v));
      sum += lerp(alongRow(lattice, at, across), alongRow(lattice, at + ROW_STRIDE, across), down) / (2 * frequency);
    }
    return sum;
  };
}
