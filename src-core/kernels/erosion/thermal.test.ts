import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Grid } from '../../field/grid';
import { largestGap, tabulate } from '../../layers/fixtures/land';
import { seededRandom } from '../../maths';
import { finished } from './fixtures/finished';
import { slumpOracle } from './slump-oracle';
import { thermal, thermalWith } from './thermal';

const tan = (degrees: number) => Math.tan((degrees * Math.PI) / 180);
const mean = (values: Float32Array) => values.reduce((sum, value) => sum + value, 0) / values.length;
const oblong: Grid = { width: 61, height: 38, cellSize: [2, 3] };
const cliffs = tabulate(oblong, (x, z) => (x + z / 2 > 90 ? 40 : 0) + 3 * Math.sin(x / 3) * Math.cos(z / 5));

function steepest({ width, height, cellSize }: Grid, heights: Float32Array) {
  let most = 0;
  heights.forEach((here, i) => {
    for (const [x, z] of [
      [1, 0],
      [0, 1],
      [1, 1],
      [-1, 1],
    ]) {
      const [column, row] = [(i % width) + x, Math.floor(i / width) + z];
      if (column < 0 || column >= width || row >= height) continue;
      most = Math.max(
        most,
        Math.abs(heights[row * width + column] - here) / Math.hypot(x * cellSize[0], z * cellSize[1]),
      );
    }
  });
  return most;
}

test('any land keeps its volume, and has no slope over the angle once settled', () => {
  const [side, cell] = [fc.integer({ min: 2, max: 50 }), fc.integer({ min: 1, max: 6 })];
  fc.assert(
    fc.property(side, side, cell, cell, fc.integer({ min: 1, max: 89 }), (width, height, x, z, angle) => {
      const grid: Grid = { width, height, cellSize: [x, z] };
      const random = seededRandom(angle);
      const land = tabulate(grid, (east) => 50 * random() + 3 * east);
      const [partly, settled] = [0.5, 1].map((amount) => finished(thermal({ angle, amount }, grid, land)).heights);
      expect(mean(partly)).toBeCloseTo(mean(land), 3);
      expect(mean(settled)).toBeCloseTo(mean(land), 3);
      expect(steepest(grid, settled)).toBeLessThan(tan(angle) + 1e-4);
    }),
  );
});

test.each([1, 2, 4])('a spike slumps to the round cone of its volume, with cells of 1 × %i', (cellZ) => {
  const grid: Grid = { width: 129, height: 128 / cellZ + 1, cellSize: [1, cellZ] };
  const [radius, peak] = [45, 45 * tan(35)];
  const spike = tabulate(grid, (x, z) => (x === 64 && z === 64 ? (Math.PI * radius ** 2 * peak) / 3 / cellZ : 0));
  const cone = tabulate(grid, (x, z) => peak * Math.max(0, 1 - Math.hypot(x - 64, z - 64) / radius));
  const { heights } = finished(thermal({ angle: 35, amount: 1 }, grid, spike));
  // Nowhere is it two samples from where it should be.
  expect(largestGap(heights, cone)).toBeLessThan(1.8 * cellZ * tan(35));
});

test('gentle land is left bit for bit, and so is any land at no amount', () => {
  const gentle = tabulate(oblong, (x, z) => 100 + 0.2 * x + Math.sin(z / 9));
  expect(finished(thermal({ angle: 30, amount: 1 }, oblong, gentle)).heights).toEqual(gentle);
  expect(finished(thermal({ angle: 30, amount: 0 }, oblong, cliffs)).heights).toEqual(cliffs);
});

test('more amount leaves a gentler cliff, worn at the top and buried at the foot', () => {
  const grid: Grid = { width: 129, height: 5, cellSize: [1, 1] };
  const cliff = tabulate(grid, (x) => (x < 64 ? 30 : 0));
  const outcomes = [0.3, 0.7, 1].map((amount) => finished(thermal({ angle: 30, amount }, grid, cliff)));
  const [little, more, all] = outcomes.map(({ heights }) => steepest(grid, heights));
  expect(little).toBeGreaterThan(1.5 * more);
  expect(more).toBeGreaterThan(1.5 * all);
  expect(all).toBeCloseTo(tan(30), 3);
  const { wear, sediment, flow } = outcomes[2];
  const marked = (map: Float32Array) => [5, 60, 68, 123].map((i) => Math.round(map[i]));
  expect([wear, sediment, flow].map(marked)).toEqual([
    [0, 1, 0, 0],
    [0, 0, 1, 0],
    [0, 1, 1, 0],
  ]);
});

test.each([0.6, 1])('the kernel agrees with its oracle at amount %f', (amount) => {
  const [ours, plain] = [thermal, thermalWith(slumpOracle)].map((run) =>
    finished(run({ angle: 25, amount }, oblong, cliffs)),
  );
  expect(largestGap(ours.heights, cliffs)).toBeGreaterThan(5);
  expect(largestGap(ours.heights, plain.heights)).toBeLessThan(2e-3);
});
