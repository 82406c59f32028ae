import type { Grid } from '../../field/grid';
import type { Rect } from '../../field/rect';
import instantiate from './fractal.as.ts?wasm';
import { BASES, planFractal, STYLES, type Fractal } from './plan';

interface Kernel {
  begin(columns: number, rows: number): number;
  prependOctave(
    field: number,
    seed: number,
    amplitude: number,
    bend: number,
    frequencyX: number,
    frequencyZ: number,
    periodX: number,
    periodZ: number,
  ): void;
  render(basis: number, style: number, base: number): number;
}

let started: ReturnType<typeof instantiate<Kernel>> | undefined;

/** Fractal noise over `rect`, nominally from 0 to its height. A sample's value does not depend on `rect`. */
export function fractalNoise(fractal: Fractal, grid: Grid, rect: Rect): Float32Array {
  const kernel = (started ??= instantiate<Kernel>());
  const plan = planFractal(fractal, grid);
  const { width, height } = rect;

  // Any call may grow the memory, which replaces its buffer.
  const positionsAt = kernel.begin(width, height);
  const positions = new Float64Array(kernel.memory.buffer, positionsAt, width + height);
  for (let i = 0; i < width; i++) positions[i] = plan.position(0, rect.column + i);
  for (let i = 0; i < height; i++) positions[width + i] = plan.position(1, rect.row + i);

  [plan.land, plan.warpX, plan.warpZ].forEach((octaves, field) => {
    for (const { seed, amplitude, bend, frequency, period } of octaves.toReversed()) {
      kernel.prependOctave(field, seed, amplitude, bend, ...frequency, ...period);
    }
  });
  const valuesAt = kernel.render(BASES.indexOf(fractal.basis), STYLES.indexOf(fractal.style), plan.base);
  // Unlike slice(), the constructor does not first fill the copy with zeros.
  return new Float32Array(new Float32Array(kernel.memory.buffer, valuesAt, width * height));
}
