import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Grid } from '../field/grid';
import { wholeRect } from '../field/rect';
import { largestGap, tabulate } from '../layers/fixtures/land';
import { averageAt, averageNodes } from './average-nodes';

const grid: Grid = { width: 70, height: 45, cellSize: [1, 1.5] };
const place = fc.integer({ min: -300, max: 1000 }).map((n) => n / 10);
const nodeLists = fc.array(fc.record({ x: place, z: place, height: fc.integer({ min: -100, max: 100 }) }), {
  minLength: 1,
  maxLength: 30,
});
const spreads = fc.integer({ min: -20, max: 60 }).map((n) => 10 ** (n / 10));

test('the fast mean is within 1e-4 of the height range, for any spread, near the nodes or far from them', () => {
  fc.assert(
    fc.property(nodeLists, spreads, fc.constantFrom(0, 0, 5000), (list, spread, away) => {
      const nodes = list.map((node) => ({ ...node, x: node.x + away }));
      const heights = nodes.map((node) => node.height);
      const exact = tabulate(grid, (x, z) => averageAt(nodes, spread, x, z));
      const gap = largestGap(averageNodes(nodes, spread, grid, wholeRect(grid)), exact);
      expect(gap).toBeLessThanOrEqual(1e-4 * (Math.max(...heights) - Math.min(...heights)) + 1e-9);
    }),
    { numRuns: 300 },
  );
});

test('a sample has the same height whichever tile it is in', () => {
  fc.assert(
    fc.property(nodeLists, spreads, (nodes, spread) => {
      const whole = averageNodes(nodes, spread, grid, wholeRect(grid));
      const corner = averageNodes(nodes, spread, grid, { column: 37, row: 11, width: 33, height: 34 });
      expect(
        largestGap(
          corner,
          whole.filter((_, i) => i % 70 >= 37 && i >= 11 * 70),
        ),
      ).toBeLessThan(1e-5);
    }),
  );
});
