import { extentOf, type Grid, type Pair } from '../../field/grid';
import { seededRandom } from '../../maths';

export const BASES = ['perlin', 'simplex', 'cellular'] as const;
export const STYLES = ['plain', 'ridged', 'billowy'] as const;
export type Basis = (typeof BASES)[number];
export type Style = (typeof STYLES)[number];

/** The standard deviation of plain noise of height 1, for any basis and octaves. */
export const PLAIN_DEVIATION = 0.16;

/** Keeps the kernel's wrapping of cells exact in Float32. */
const MAX_PERIOD = 2 ** 20;
/** An octave that weighs less is lost in Float32. */
const FAINTEST = 1e-9;
const WARP_OCTAVES = 4;
const WARP_GAIN = 0.45;

export type Fractal = {
  seed: number;
  featureSize: number;
  height: number;
  octaves: number;
  lacunarity: number;
  gain: number;
  basis: Basis;
  style: Style;
  warp: number;
  tileable: boolean;
  offset: Pair;
};

export interface Octave {
  readonly seed: number;
  /** In metres. */
  readonly amplitude: number;
  /** The share of the warp that moves it. */
  readonly bend: number;
  /** Lattice cells in a metre. */
  readonly frequency: Pair;
  /** The cells after which the lattice repeats, or 0. */
  readonly period: Pair;
}

/** A fractal as the octaves to sum, coarsest first. */
export interface Plan {
  readonly base: number;
  readonly land: readonly Octave[];
  /** Perlin octaves that give the metres by which each sample is moved. */
  readonly warpX: readonly Octave[];
  readonly warpZ: readonly Octave[];
  /** Where a column (axis 0) or a row (axis 1) lies in the noise, in metres. */
  position(axis: number, index: number): number;
}

export function planFractal(fractal: Fractal, grid: Grid): Plan {
  const { featureSize, height, style, tileable } = fractal;
  const random = seededRandom(fractal.seed);
  const extent = extentOf(grid);
  // A lattice that repeats needs two cells to vary at all.
  const cell = extent.map((metres) => (tileable ? Math.min(featureSize, metres / 2) : featureSize));
  const origin = fractal.offset.map((metres, axis) => metres + random() * cell[axis]);

  const octave = (basis: Basis, fineness: number, amplitude: number): Octave => {
    const seed = (random() * 2 ** 32) | 0;
    // Fine detail that followed the whole warp would be smeared into streaks.
    const bend = 1 / fineness;
    // Rows of triangles lie closer than their corners do, and repeat in pairs.
    const [rows, rowsInRepeat] = basis === 'simplex' ? [2 / Math.sqrt(3), 2] : [1, 1];
    const frequency: Pair = [fineness / cell[0], (rows * fineness) / cell[1]];
    if (!tileable) return { seed, amplitude, bend, frequency, period: [0, 0] };
    const fit = (axis: number, multiple: number): number =>
      Math.min(MAX_PERIOD, multiple * Math.round((frequency[axis] * extent[axis]) / multiple));
    const period: Pair = [fit(0, 1), fit(1, rowsInRepeat)];
    return { seed, amplitude, bend, frequency: [period[0] / extent[0], period[1] / extent[1]], period };
  };

  // The warp draws its seeds first, so that neither it nor the number of octaves reseeds the other.
  const [warpX, warpZ] = cell.map((metres) =>
    Array.from({ length: WARP_OCTAVES }, (_, i) =>
      octave('perlin', 2.1 ** i, fractal.warp * metres * WARP_GAIN ** i),
    ).filter(() => fractal.warp > 0),
  );

  const weights = Array.from({ length: fractal.octaves }, (_, i) => fractal.gain ** i).filter(
    (weight) => weight > FAINTEST,
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  // Plain octaves partly cancel, while folded ones pile up.
  const scale = { plain: 0.5 / Math.hypot(...weights), ridged: 1 / total, billowy: 1.3 / total }[style];
  const samples = [grid.width, grid.height];
  return {
    base: style === 'plain' ? height / 2 : 0,
    land: weights.map((weight, i) => octave(fractal.basis, fractal.lacunarity ** i, height * scale * weight)),
    warpX,
    warpZ,
    // The last sample of tileable land is its first, so that no rounding can part them.
    position: (axis, index) => (tileable ? index % (samples[axis] - 1) : index) * grid.cellSize[axis] + origin[axis],
  };
}
