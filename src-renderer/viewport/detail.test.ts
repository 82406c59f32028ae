import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyField } from '../../src-core/field/field';
import { finestRange, MORPH_START, PATCH_QUADS, selectPatches } from './detail';

const side = fc.integer({ min: 2, max: 1500 });
const metres = fc.integer({ min: -500, max: 3000 });

test('patches cover the land once, and meet only where their edges agree', () => {
  fc.assert(
    fc.property(
      side,
      side,
      fc.constantFrom(0.3, 1, 2),
      metres,
      metres,
      fc.nat(300),
      (width, height, cellZ, x, z, altitude) => {
        const grid = { width, height, cellSize: [1, cellZ] as const };
        const surface = { grid, heights: emptyField(grid) };
        const range = finestRange(surface, 1, 100);
        const patches = selectPatches(surface, { x, z, altitude, range }, () => true);

        let cells = 0;
        for (const { column, row, stride } of patches) {
          const [east, south] = [
            Math.min(column + stride * PATCH_QUADS, width - 1),
            Math.min(row + stride * PATCH_QUADS, height - 1),
          ];
          cells += (east - column) * (south - row);
          const reach = ([c, r]: number[]) => Math.hypot(c - x, r * cellZ - z, altitude) / (range * stride);
          const corners = [
            [column, row],
            [east, row],
            [column, south],
            [east, south],
          ];
          // A finer neighbour has finished morphing anywhere on this patch, and a coarser one has not begun.
          if (stride > 1) expect(Math.min(...corners.map(reach))).toBeGreaterThanOrEqual(0.5);
          if (patches.some((other) => other.stride > stride))
            expect(Math.max(...corners.map(reach))).toBeLessThan(2 * MORPH_START);
        }
        expect(cells).toBe((width - 1) * (height - 1));
      },
    ),
  );
});
