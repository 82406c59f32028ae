import { lerp, seededRandom, smoothstep } from '../maths';

export const GRAIN_SIDE = 256;

/** Adds one octave of value noise that repeats at the edges. */
function addOctave(sums: Float32Array, cells: number, amplitude: number, random: () => number): void {
  const lattice = Float32Array.from({ length: cells * cells }, () => (random() - 0.5) * amplitude);
  const step = GRAIN_SIDE / cells;
  // Octaves that shared their lattice lines would show them as a grid.
  const [right, down] = [Math.floor(random() * GRAIN_SIDE), Math.floor(random() * GRAIN_SIDE)];
  for (let y = 0; y < GRAIN_SIDE; y++) {
    const north = Math.floor(y / step) * cells;
    const south = (north + cells) % lattice.length;
    const southward = smoothstep(0, step, y % step);
    for (let x = 0; x < GRAIN_SIDE; x++) {
      const west = Math.floor(x / step);
      const east = (west + 1) % cells;
      const eastward = smoothstep(0, step, x % step);
      const above = lerp(lattice[north + west], lattice[north + east], eastward);
      const below = lerp(lattice[south + west], lattice[south + east], eastward);
      sums[((y + down) % GRAIN_SIDE) * GRAIN_SIDE + ((x + right) % GRAIN_SIDE)] += lerp(above, below, southward);
    }
  }
}

let pixels: Uint8ClampedArray | undefined;

/** Four channels of repeating noise, from smooth to rough. The picture and the exports share them. */
export function grainPixels(): Uint8ClampedArray {
  if (pixels) return pixels;
  const made = new Uint8ClampedArray(4 * GRAIN_SIDE ** 2);
  const random = seededRandom(3);
  [0.62, 0.66, 0.74, 0.92].forEach((roughness, channel) => {
    const sums = new Float32Array(GRAIN_SIDE ** 2);
    for (let cells = 8, amplitude = 1.2 - roughness; cells <= GRAIN_SIDE; cells *= 2, amplitude *= roughness) {
      addOctave(sums, cells, amplitude, random);
    }
    const mean = sums.reduce((total, sum) => total + sum) / sums.length;
    sums.forEach((sum, i) => (made[4 * i + channel] = 255 * (0.5 + sum - mean)));
  });
  return (pixels = made);
}

/** Reads a square RGBA image that repeats, as a GPU does: into `out`, from 0 to 1, less `centre`. */
export function sampleImage(image: Uint8ClampedArray, u: number, v: number, out: Float64Array, centre = 0): void {
  const side = Math.sqrt(image.length / 4);
  const x = (u - Math.floor(u)) * side + side - 0.5;
  const y = (v - Math.floor(v)) * side + side - 0.5;
  const west = 4 * (x & (side - 1));
  const east = 4 * ((x + 1) & (side - 1));
  const north = 4 * side * (y & (side - 1));
  const south = 4 * side * ((y + 1) & (side - 1));
  const eastward = x - Math.floor(x);
  const southward = y - Math.floor(y);
  for (let channel = 0; channel < 4; channel++) {
    const above = lerp(image[north + west + channel], image[north + east + channel], eastward);
    const below = lerp(image[south + west + channel], image[south + east + channel], eastward);
    out[channel] = lerp(above, below, southward) / 255 - centre;
  }
}
