import type { Point } from '../../src-core/field/grid';
import type { Vector } from '../../src-core/field/pick';
import { rangeOf, rangeOver } from '../../src-core/field/range';
import type { Surface } from '../../src-core/field/surface';
import { TILE } from '../../src-core/field/tiles';
import { clamp } from '../../src-core/maths';

/** Quads along the side of the one patch that is drawn everywhere. */
export const PATCH_QUADS = 16;
/** A patch starts to morph into the next coarser level at this share of its level's range. */
export const MORPH_START = 0.86;
/**
 * The least range of a level, in patch widths. It keeps a patch's diagonal inside the part of the next level
 * that has not begun to morph, which is what rules out cracks.
 */
const LEAST_RANGE = 4;

/** What decides the level of detail. The vertex shader measures distance in the same way. */
export interface Focus extends Point {
  /** The eye's height over the land. One value for all vertices, so that steep land cannot open cracks. */
  readonly altitude: number;
  /** The distance to which the finest level is drawn. Each coarser level doubles it. */
  readonly range: number;
}

/** A square of the terrain, drawn with one vertex for every `stride` samples. */
export interface DetailPatch {
  readonly column: number;
  readonly row: number;
  readonly stride: number;
}

/** The range at which quads are about `quadPixels` wide on the screen. */
export function finestRange({ grid }: Surface, focalLength: number, quadPixels: number): number {
  return Math.max(...grid.cellSize) * Math.max(PATCH_QUADS * LEAST_RANGE, (1.5 * focalLength) / quadPixels);
}

/** Chooses patches that cover the visible land, finer near the eye (CDLOD). */
export function selectPatches(
  { grid, heights }: Surface,
  focus: Focus,
  isVisible: (low: Vector, high: Vector) => boolean,
): DetailPatch[] {
  const patches: DetailPatch[] = [];
  const [cellX, cellZ] = grid.cellSize;
  const visit = (column: number, row: number, stride: number): void => {
    if (column >= grid.width - 1 || row >= grid.height - 1) return;
    const side = stride * PATCH_QUADS;
    // Closer bounds on a patch of many tiles would cost more than they cull.
    const [min, max] =
      side > TILE ? rangeOf(heights) : rangeOver(heights, { column, row, width: side + 1, height: side + 1 });
    const low = { x: column * cellX, y: min, z: row * cellZ };
    const high = { x: (column + side) * cellX, y: max, z: (row + side) * cellZ };
    if (!isVisible(low, high)) return;

    const dx = clamp(focus.x, low.x, high.x) - focus.x;
    const dz = clamp(focus.z, low.z, high.z) - focus.z;
    if (stride === 1 || Math.hypot(dx, dz, focus.altitude) >= (focus.range * stride) / 2) {
      patches.push({ column, row, stride });
      return;
    }
    for (let child = 0; child < 4; child++) {
      visit(column + ((child & 1) * side) / 2, row + ((child >> 1) * side) / 2, stride / 2);
    }
  };
  visit(0, 0, 2 ** Math.max(0, Math.ceil(Math.log2((Math.max(grid.width, grid.height) - 1) / PATCH_QUADS))));
  return patches;
}
