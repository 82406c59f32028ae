import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../maths';
import { Drainage } from './drainage';
import { incisePlainly, measureDrainage, routePlainly } from './drainage-oracle';
import { incise } from './stream-power-solver';

const side = fc.integer({ min: 2, max: 20 });
const cell = fc.constantFrom(0.5, 1, 7);
// Few levels make ties and flats, and some heights are negative.
const lands = fc
  .tuple(side, side, cell, cell, fc.nat(), fc.constantFrom(3, 1e6))
  .map(([width, height, x, z, seed, levels]) => {
    const random = seededRandom(seed);
    const grid = { width, height, cellSize: [x, z] as const };
    const heights = Float32Array.from(
      { length: width * height },
      () => (Math.floor(random() * levels) / levels) * 100 - 40,
    );
    const drainage = new Drainage(grid);
    drainage.route(heights, seed);
    return { grid, heights, drainage };
  });

test('hollows fill to the same brims as in a plain priority flood', () => {
  fc.assert(
    fc.property(lands, ({ grid, heights, drainage }) => {
      expect([...drainage.water]).toEqual(routePlainly(grid, heights).water);
    }),
  );
});

test('all water reaches the border, from neighbour to neighbour and never uphill', () => {
  fc.assert(
    fc.property(lands, ({ grid: { width, cellSize }, heights, drainage }) => {
      const { order, receivers, runs, water, outlets } = drainage;
      const seen = new Set<number>();
      const wrong = [...order].filter((sample) => {
        seen.add(sample);
        const to = receivers[sample];
        if (outlets[sample]) return to !== sample;
        const [across, down] = [(to % width) - (sample % width), Math.floor(to / width) - Math.floor(sample / width)];
        const isNeighbour = Math.max(Math.abs(across), Math.abs(down)) === 1;
        const run = Math.hypot(across * cellSize[0], down * cellSize[1]);
        return !seen.has(to) || !isNeighbour || water[to] > water[sample] || Math.abs(runs[sample] - run) > 1e-5;
      });
      expect(wrong).toEqual([]);
      const counts = drainage.accumulate(new Float32Array(heights.length).fill(1));
      expect(counts.reduce((sum, count, i) => sum + count * outlets[i], 0)).toBe(heights.length);
    }),
  );
});

test('the solver agrees with its oracle, for short steps and long ones', () => {
  fc.assert(
    fc.property(lands, fc.constantFrom(0.01, 1, 1000), ({ heights, drainage }, erodibility) => {
      const areas = drainage.accumulate(new Float32Array(heights.length).fill(3));
      const incision = { erodibility, hillslope: 2, areas, bedrock: heights.map((height) => height - 30) };
      const expected = incisePlainly(heights, drainage, incision);
      incise(heights, drainage, incision);
      expect(Math.max(...heights.map((height, i) => Math.abs(height - expected[i])))).toBeLessThan(1e-3);
    }),
  );
});

test('the measure finds the concavity that a slope was built with', () => {
  const grid = { width: 3, height: 2200, cellSize: [1e6, 1] as const };
  const heights = new Float32Array(3 * 2200).fill(1000);
  for (let row = 2198, height = 0; row >= 0; row--) heights[3 * row + 1] = height += 1 / Math.sqrt(Math.max(row, 1));
  heights[3 * 2199 + 1] = 0;
  const { ponded, concavity } = measureDrainage(grid, heights);
  expect(ponded).toBe(0);
  expect(concavity).toBeCloseTo(0.5, 1);
});
