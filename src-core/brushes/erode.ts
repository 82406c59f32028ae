import type { Grid } from '../field/grid';
import { newPatch, type Rect } from '../field/rect';
import { enlarge } from '../kernels/enlarge';
import { gullyDepths } from '../kernels/erosion/gullies';
import { seededRandom } from '../maths';
import type { Brush } from './brush';
import type { Dab, Touch } from './dab';
import { patchOf, valueBetween } from './sampling';
import type { SculptCanvas } from './sculpt-canvas';
import type { Mirror } from './symmetry';

/** Water runs on a lattice with at most this many steps to the radius, so a large brush cuts large gullies as quickly. */
const MOST_STEPS = 40;
/** Lattice steps around a dab from which water runs into it. */
const MARGIN = 6;
/** The share of the way to a gully's floor that a dab at full strength goes. */
const RATE = 0.4;

type Depths = (part: Rect) => Float32Array;

/** The part of a lattice that covers `count` samples from `first`. It spans the terrain, so all dabs share it. */
function latticeAlong(
  samples: number,
  wanted: number,
  first: number,
  count: number,
): { steps: number; step: number; first: number; count: number } {
  const steps = Math.ceil((samples - 1) / Math.max(1, wanted));
  const start = Math.max(0, Math.floor((first * steps) / (samples - 1)) - MARGIN);
  const end = Math.min(steps, Math.ceil(((first + count - 1) * steps) / (samples - 1)) + MARGIN);
  return { steps, step: (samples - 1) / steps, first: start, count: end - start + 1 };
}

/** The same for a place and its mirror images, which are `a` and `b` half steps from the middle. */
function bumpAt(a: number, b: number): number {
  const [near, far] = [Math.min(Math.abs(a), Math.abs(b)), Math.max(Math.abs(a), Math.abs(b))];
  return seededRandom(near * 16_411 + far)() - 0.5;
}

/** Runs the water over all of a dab, and gives a way to read the depths in any part of it. */
function depthsUnder(land: SculptCanvas, { touch, bounds }: Dab): Depths {
  const { width, height, cellSize } = land.grid;
  let spacing = Math.min(...cellSize);
  while (spacing * MOST_STEPS < touch.radius) spacing *= 2;
  const across = latticeAlong(width, spacing / cellSize[0], bounds.column, bounds.width);
  const down = latticeAlong(height, spacing / cellSize[1], bounds.row, bounds.height);
  const lattice: Rect = { column: across.first, row: down.first, width: across.count, height: down.count };
  const grid: Grid = { ...lattice, cellSize: [across.step * cellSize[0], down.step * cellSize[1]] };

  const [column, row] = [Math.floor(across.first * across.step), Math.floor(down.first * down.step)];
  const around = land.heights({
    column,
    row,
    width: Math.min(width, Math.ceil((across.first + across.count - 1) * across.step) + 1) - column,
    height: Math.min(height, Math.ceil((down.first + down.count - 1) * down.step) + 1) - row,
  });
  const heights = patchOf(lattice, (i, j) => valueBetween(around, i * across.step, j * down.step));
  const bumps = patchOf(lattice, (i, j) => bumpAt(2 * i - across.steps, 2 * j - down.steps));
  const depths = newPatch(lattice, gullyDepths(grid, heights.data, bumps.data));
  return (part) =>
    enlarge(
      depths,
      [
        { start: 0, step: 1 / across.step },
        { start: 0, step: 1 / down.step },
      ],
      part,
    );
}

/** Cuts the gullies that rain would on the land as the stroke began. Holding still digs no deeper than their floors. */
export const erode: Brush = (canvas) => {
  const before = canvas.fresh();
  // The pieces of a large dab share its gullies.
  const known = new Map<Mirror, { touch: Touch; depths: Depths }>();
  return {
    read(dab) {
      const { touch, mirror } = dab;
      if (known.values().next().value?.touch !== touch) known.clear();
      if (!known.has(mirror)) known.set(mirror, { touch, depths: depthsUnder(before, dab) });
      const changes = known.get(mirror)!.depths(dab.weights);
      const [was, now] = [before.heights(dab.weights).data, canvas.heights(dab.weights).data];
      for (let i = 0; i < changes.length; i++) changes[i] = RATE * Math.min(0, was[i] - now[i] - changes[i]);
      return changes;
    },
    write: canvas.add,
  };
};
