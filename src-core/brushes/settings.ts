import type { Grid } from '../field/grid';
import type { FalloffCurve } from './falloff';
import type { Limits } from './limits';
import type { Symmetry } from './symmetry';
import type { Tip } from './tips';

export interface BrushSettings {
  /** The diameter in metres. */
  readonly size: number;
  /** From 0 to 1. */
  readonly strength: number;
  /** The outer share of the radius over which the brush fades: 0 is a hard edge. */
  readonly falloff: number;
  readonly curve: FalloffCurve;
  readonly tip: Tip;
  /** The tip's angle, in degrees clockwise. */
  readonly rotation: number;
  /** Whether the tip turns with the direction of the stroke. */
  readonly follows: boolean;
  /** The distance between dabs, as a share of the size. */
  readonly spacing: number;
  /** Whether time adds dabs too. */
  readonly buildsUp: boolean;
  /** How far a dab strays at random, from 0 to 1: by its size, by half a turn, and down to nothing. */
  readonly scatter: number;
  readonly rotationJitter: number;
  readonly sizeJitter: number;
  readonly seed: number;
  readonly pressureSetsStrength: boolean;
  readonly pressureSetsSize: boolean;
  readonly symmetry: Symmetry;
  readonly limits?: Limits;
}

export const PLAIN_BRUSH: BrushSettings = {
  size: 100,
  strength: 0.5,
  falloff: 0.9,
  curve: 'smooth',
  tip: { square: false },
  rotation: 0,
  follows: false,
  // Close enough that a soft brush leaves no ripple.
  spacing: 0.075,
  buildsUp: true,
  scatter: 0,
  rotationJitter: 0,
  sizeJitter: 0,
  seed: 1,
  pressureSetsStrength: true,
  pressureSetsSize: false,
  symmetry: { mode: 'none', count: 6 },
};

/** The radius in metres. It is never so small that the brush could fall between samples. */
export function brushRadius(size: number, grid: Grid): number {
  return Math.max(size / 2, 0.75 * Math.hypot(...grid.cellSize));
}
