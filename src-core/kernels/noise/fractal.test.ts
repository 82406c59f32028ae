import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Grid } from '../../field/grid';
import { fractalNoise } from './fractal';
import { oracleAt } from './oracle';
import { BASES, PLAIN_DEVIATION, planFractal, STYLES, type Fractal } from './plan';

const between = (min: number, max: number) =>
  fc.integer({ min: 0, max: 1e6 }).map((i) => min + ((max - min) * i) / 1e6);
const fractals: fc.Arbitrary<Fractal> = fc.record({
  seed: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
  featureSize: between(5, 500),
  height: fc.constant(1),
  octaves: fc.integer({ min: 1, max: 8 }),
  lacunarity: between(1, 3),
  gain: between(0, 1),
  basis: fc.constantFrom(...BASES),
  style: fc.constantFrom(...STYLES),
  warp: fc.oneof(fc.constant(0), between(0, 2)),
  tileable: fc.boolean(),
  offset: fc.tuple(between(-1e6, 1e6), between(-1e6, 1e6)),
});
const side = fc.integer({ min: 2, max: 21 });
const grids = fc.record({ width: side, height: side, cellSize: fc.tuple(between(0.5, 20), between(0.5, 20)) });
const square = (samples: number, cell: number): Grid => ({ width: samples, height: samples, cellSize: [cell, cell] });
const whole = (fractal: Fractal, grid: Grid) => fractalNoise(fractal, grid, { column: 0, row: 0, ...grid });
const mean = (values: Float32Array) => values.reduce((sum, value) => sum + value) / values.length;
const usual: Fractal = {
  seed: 1,
  featureSize: 20,
  height: 1,
  octaves: 4,
  lacunarity: 2,
  gain: 0.5,
  basis: 'perlin',
  style: 'plain',
  warp: 0,
  tileable: false,
  offset: [0, 0],
};

test('the kernel agrees with the plain version', () => {
  fc.assert(
    fc.property(fractals, grids, (fractal, grid) => {
      const plan = planFractal(fractal, grid);
      const errors = whole(fractal, grid).map((value, i) =>
        Math.abs(value - oracleAt(fractal, plan, i % grid.width, Math.floor(i / grid.width))),
      );
      expect(Math.max(...errors)).toBeLessThan(1e-4);
    }),
  );
});

test('a sample is the same to the bit in any rectangle, and on a finer grid', () => {
  fc.assert(
    fc.property(fractals, fc.nat(16), fc.nat(16), (fractal, column, row) => {
      const [coarse, fine] = [whole(fractal, square(17, 12.4)), whole(fractal, square(65, 3.1))];
      expect(coarse.map((_, i) => fine[4 * (65 * Math.floor(i / 17) + (i % 17))])).toEqual(coarse);
      const width = 17 - column;
      const part = fractalNoise(fractal, square(17, 12.4), { column, row, width, height: 17 - row });
      expect(part.map((_, i) => coarse[17 * (row + Math.floor(i / width)) + column + (i % width)])).toEqual(part);
    }),
  );
});

test('a whole tile, whose rows are summed four at a time, is the same to the bit as a narrower one', () => {
  fc.assert(
    fc.property(fractals, side, between(0.5, 20), (any, height, cell) => {
      const fractal: Fractal = { ...any, basis: 'perlin', style: 'plain', warp: 0 };
      const grid: Grid = { width: 300, height, cellSize: [cell, cell] };
      const [tile, narrow] = [256, 9].map((width) =>
        fractalNoise(fractal, grid, { column: 265 - width, row: 0, width, height }),
      );
      expect(tile.filter((_, i) => i % 256 >= 247)).toEqual(narrow);
    }),
    { numRuns: 300 },
  );
});

test('tileable noise has equal edges, and no seam just inside them', () => {
  fc.assert(
    fc.property(fractals, grids, (any, grid) => {
      const fractal = { ...any, tileable: true };
      const { width, height, cellSize } = grid;
      const values = whole(fractal, grid);
      expect(values.slice(-width)).toEqual(values.slice(0, width));
      expect(values.filter((_, i) => i % width === width - 1)).toEqual(values.filter((_, i) => i % width === 0));
      // A step of one sample brings land that lies beyond the far edges, which must be that of the near ones.
      const stepped = whole({ ...fractal, offset: [any.offset[0] + cellSize[0], any.offset[1] + cellSize[1]] }, grid);
      expect(stepped[(height - 2) * width + width - 2]).toBeCloseTo(values[0], 3);
    }),
  );
});

test.each(BASES)('%s fills 0 to 1 and rarely leaves it, in every style', (basis) => {
  for (const style of STYLES) {
    const values = whole({ ...usual, basis, style }, square(300, 4)).toSorted();
    const [low, high] = [0.005, 0.995].map((share) => values[Math.floor(share * values.length)]);
    expect([low, high]).toEqual([expect.closeTo(0.09, 0.7), expect.closeTo(0.87, 0.55)]);
  }
  const plain = whole({ ...usual, basis }, square(300, 4));
  expect(Math.sqrt(mean(plain.map((value) => (value - 0.5) ** 2)))).toBeCloseTo(PLAIN_DEVIATION, 1.7);
});

test.each(BASES)('%s slopes face the axes about as often as the diagonals', (basis) => {
  const side = 1200;
  const values = whole({ ...usual, basis, octaves: 1, featureSize: 16 }, square(side, 1));
  let alignment = 0;
  for (let row = 1; row < side - 1; row++) {
    for (let i = row * side + 1; i < (row + 1) * side - 1; i++) {
      alignment += Math.cos(4 * Math.atan2(values[i + side] - values[i - side], values[i + 1] - values[i - 1]));
    }
  }
  expect(Math.abs(alignment / (side - 2) ** 2)).toBeLessThan(0.05);
});

test('the land varies at every place in the lattice, its corners included', () => {
  const values = whole({ ...usual, octaves: 1, featureSize: 32 }, square(640, 1));
  const spreads = Array.from({ length: 32 * 32 }, (_, place) => {
    const alike = Float32Array.from(
      { length: 400 },
      (_, cell) => values[640 * (32 * Math.floor(cell / 20) + (place >> 5)) + 32 * (cell % 20) + (place & 31)],
    );
    return Math.sqrt(mean(alike.map((value) => (value - 0.5) ** 2)));
  });
  expect(Math.min(...spreads)).toBeGreaterThan(PLAIN_DEVIATION / 2);
});

test('extreme parameters stay finite and near the range', () => {
  const far = fc.constantFrom(-1e9, 0, 1e9);
  const extremes = fc.record({
    featureSize: fc.constantFrom(1e-6, 1, 1e9),
    octaves: fc.constantFrom(1, 12),
    lacunarity: fc.constantFrom(1, 4),
    gain: fc.constantFrom(0, 1),
    warp: fc.constantFrom(0, 1e-300, 4),
    offset: fc.tuple(far, far),
  });
  fc.assert(
    fc.property(fractals, extremes, fc.constantFrom(1e-6, 1e6), (fractal, extreme, cell) => {
      const values = whole({ ...fractal, ...extreme, height: 1e9 }, square(9, cell));
      expect(Math.max(...values.map(Math.abs))).toBeLessThan(4e9);
    }),
    { numRuns: 500 },
  );
});
