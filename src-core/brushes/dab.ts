import type { Grid, Point } from '../field/grid';
import { newPatch, rectAround, type Patch } from '../field/rect';

export interface BrushSettings {
  /** The diameter in metres. */
  readonly size: number;
  /** From 0 to 1. */
  readonly strength: number;
  /** The outer share of the radius over which the brush fades: 0 is a hard edge. */
  readonly falloff: number;
}

/** One touch of a brush. */
export interface Dab {
  readonly centre: Point;
  readonly radius: number;
  /** The strength at each sample that it reaches, from 0 to 1. */
  readonly weights: Patch;
}

/** The radius in metres. It is never so small that the brush could fall between samples. */
export function brushRadius({ size }: BrushSettings, grid: Grid): number {
  return Math.max(size / 2, 0.75 * Math.hypot(...grid.cellSize));
}

/** The brush's profile at `distance`, given as a share of its radius. */
export function falloffAt(falloff: number, distance: number): number {
  if (distance >= 1) return 0;
  if (distance <= 1 - falloff) return 1;
  const t = (1 - distance) / falloff;
  return t * t * (3 - 2 * t);
}

export function makeDab(grid: Grid, settings: BrushSettings, centre: Point): Dab {
  const radius = brushRadius(settings, grid);
  const weights = newPatch(rectAround(grid, centre, radius));
  const { column, row, width, height, data } = weights;
  const { strength, falloff } = settings;
  const [cellX, cellZ] = grid.cellSize;
  for (let j = 0; j < height; j++) {
    const dz = ((row + j) * cellZ - centre.z) / radius;
    for (let i = 0; i < width; i++) {
      const dx = ((column + i) * cellX - centre.x) / radius;
      const squared = dx * dx + dz * dz;
      if (squared < 1) data[j * width + i] = strength * falloffAt(falloff, Math.sqrt(squared));
    }
  }
  return { centre, radius, weights };
}
