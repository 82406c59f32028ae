import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture';
import { Texture } from '@babylonjs/core/Materials/Textures/texture';
import type { Scene } from '@babylonjs/core/scene';
import { lerp, seededRandom, smoothstep } from '../../src-core/maths';

const SIDE = 256;

/** Adds one octave of value noise that repeats at the texture's edges. */
function addOctave(sums: Float32Array, cells: number, amplitude: number, random: () => number): void {
  const lattice = Float32Array.from({ length: cells * cells }, () => (random() - 0.5) * amplitude);
  const step = SIDE / cells;
  for (let y = 0; y < SIDE; y++) {
    const north = Math.floor(y / step) * cells;
    const south = (north + cells) % lattice.length;
    const down = smoothstep(0, step, y % step);
    for (let x = 0; x < SIDE; x++) {
      const west = Math.floor(x / step);
      const east = (west + 1) % cells;
      const across = smoothstep(0, step, x % step);
      const above = lerp(lattice[north + west], lattice[north + east], across);
      sums[y * SIDE + x] += lerp(above, lerp(lattice[south + west], lattice[south + east], across), down);
    }
  }
}

/** Four channels of repeating noise, from which the ground's texture is made. */
export function createGrain(scene: Scene): RawTexture {
  const random = seededRandom(3);
  const pixels = new Uint8ClampedArray(SIDE * SIDE * 4);
  [0.62, 0.66, 0.74, 0.92].forEach((roughness, channel) => {
    const sums = new Float32Array(SIDE * SIDE);
    for (let cells = 8, amplitude = 1.2 - roughness; cells <= SIDE; cells *= 2, amplitude *= roughness) {
      addOctave(sums, cells, amplitude, random);
    }
    sums.forEach((sum, i) => (pixels[4 * i + channel] = 255 * (0.5 + sum)));
  });
  const texture = RawTexture.CreateRGBATexture(new Uint8Array(pixels.buffer), SIDE, SIDE, scene, true);
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  texture.anisotropicFilteringLevel = 1;
  return texture;
}
