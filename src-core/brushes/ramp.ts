import type { Grid, Point } from '../field/grid';
import { boundsOf, rectAround, type Patch, type Rect } from '../field/rect';
import { clampToGrid } from '../field/surface';
import type { Layer } from '../layers/layer';
import { clamp, lerp } from '../maths';
import type { Effect } from './brush';
import { RIM } from './dab';
import { profileOf } from './falloff';
import { paintsOf } from './overlap';
import { patchOf } from './sampling';
import type { SculptCanvas } from './sculpt-canvas';
import { brushRadius, type BrushSettings } from './settings';
import type { Drawing } from './stroke';
import { mirrorPoint, mirrorsOf } from './symmetry';

interface Band {
  readonly weights: Patch;
  readonly heights: Patch;
}

/** The weights of a band from one point to another, and an even slope along it that is level beyond its ends. */
function band(
  grid: Grid,
  { size, falloff, curve }: BrushSettings,
  [from, to]: readonly Point[],
  [start, end]: readonly number[],
): Band {
  const radius = brushRadius(size, grid);
  const square = (centre: Point): Rect => rectAround(grid, clampToGrid(grid, centre), radius);
  const rect = boundsOf([square(from), square(to)]);
  const [cellX, cellZ] = grid.cellSize;
  const [dx, dz] = [to.x - from.x, to.z - from.z];
  const profile = profileOf(falloff, curve);
  const along = (column: number, row: number): number =>
    clamp(((column * cellX - from.x) * dx + (row * cellZ - from.z) * dz) / (dx * dx + dz * dz), 0, 1);
  const weights = patchOf(rect, (column, row) => {
    const share = along(column, row);
    const distance = Math.sqrt((column * cellX - from.x - share * dx) ** 2 + (row * cellZ - from.z - share * dz) ** 2);
    return distance < RIM * radius ? profile(distance / radius) : 0;
  });
  return { weights, heights: patchOf(rect, (column, row) => lerp(start, end, along(column, row))) };
}

/** An even slope from the land at one point to the land at the pointer. It is laid afresh whenever that moves. */
export class Ramp implements Drawing {
  readonly backlog = 0;
  private canvas: SculptCanvas;
  private to: Point;
  private isDue = false;

  constructor(
    private readonly before: SculptCanvas,
    private readonly settings: BrushSettings,
    private readonly from: Point,
  ) {
    this.canvas = before;
    this.to = from;
  }

  moveTo(place: Point | undefined): void {
    if (!place || (place.x === this.to.x && place.z === this.to.z)) return;
    this.to = place;
    this.isDue = true;
  }

  paint(): boolean {
    if (!this.isDue) return false;
    this.isDue = false;
    const { before, settings, from, to } = this;
    const { grid } = before;
    this.canvas = before.fresh();
    if (from.x === to.x && from.z === to.z) return true;
    const copies = mirrorsOf(settings.symmetry).map((mirror) => {
      const ends = [from, to].map((end) => mirrorPoint(grid, mirror, end));
      const heights = ends.map((end) => before.heightAt(clampToGrid(grid, end)));
      return band(grid, settings, ends, heights);
    });
    const effect: Effect<Band> = { read: ({ heights }) => heights.data, write: this.canvas.pull };
    for (const { weights, values } of paintsOf(grid, copies, effect, settings.limits)) effect.write(weights, values);
    return true;
  }

  snapshot(): Layer {
    return this.canvas.snapshot();
  }
}
