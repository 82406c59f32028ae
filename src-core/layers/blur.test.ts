import { expect, test } from 'vitest';
import type { Grid } from '../field/grid';
import { newPatch, wholeRect } from '../field/rect';
import { wideBlur } from '../kernels/wide-blur';
import { blur } from './blur';
import { heightsOf, landOf, largestGap, tabulate } from './fixtures/land';
import { createLayer } from './layer';

const grid: Grid = { width: 601, height: 513, cellSize: [1, 2] };
const blurred = (land: Float32Array, radius: number) =>
  heightsOf(grid, landOf(grid, land), createLayer(blur, { radius }));

test.each([0.5, 7, 20, 150, 5000])(
  'with a radius of %d m, tiles give what one pass over the whole land does',
  (radius) => {
    const land = tabulate(grid, (x, z) => 50 * Math.sin(x / 40 + z / 90) + ((x * 7 + z * 13) % 11));
    const whole = wholeRect(grid);
    const radii = [Math.min(radius, 1024), Math.min(radius / 2, 1024)] as const;
    expect(largestGap(blurred(land, radius), wideBlur(radii, grid, whole, [newPatch(whole, land)]))).toBeLessThan(1e-4);
  },
);

test.each([12, 30, 150])(
  'a radius of %d m spreads a peak as far along x as along z, and keeps its place and volume',
  (radius) => {
    const heights = blurred(
      tabulate(grid, (x, z) => (Math.abs(x - 300) < 2 && Math.abs(z - 500) < 3 ? 1 : 0)),
      radius,
    );
    const moment = (weight: (x: number, z: number) => number) =>
      tabulate(grid, weight).reduce((sum, value, i) => sum + value * heights[i], 0) / 9;
    expect(moment(() => 1)).toBeCloseTo(1, 4);
    expect(
      Math.hypot(
        moment((x) => x - 300),
        moment((_, z) => z - 500),
      ),
    ).toBeLessThan(radius / 12);
    for (const spread of [moment((x) => (x - 300) ** 2), moment((_, z) => (z - 500) ** 2)]) {
      expect(Math.sqrt(spread) / radius).toBeCloseTo(0.4, 1);
    }
  },
);

test('level land stays level up to its edges, and a radius past the limit gets a warning', () => {
  const level = tabulate(grid, () => 123);
  expect(largestGap(blurred(level, 300), level)).toBeLessThan(1e-4);
  expect(blur.warning!({ radius: 1024 }, grid)).toBeUndefined();
  expect(blur.warning!({ radius: 1025 }, grid)).toContain('1024 m');
});
