import { extentOf, type Grid, type Point } from '../field/grid';
import { snapToSample } from '../maths';

export type SymmetryMode = 'none' | 'x' | 'z' | 'both' | 'half' | 'radial';

export interface Symmetry {
  readonly mode: SymmetryMode;
  /** The number of copies, when it is radial. */
  readonly count: number;
}

/** A turn or a reflection about the terrain's middle, as the rows of its matrix. */
export type Mirror = readonly [xx: number, xz: number, zx: number, zz: number];

export const UNMIRRORED: Mirror = [1, 0, 0, 1];
const FLIP_X: Mirror = [-1, 0, 0, 1];
const FLIP_Z: Mirror = [1, 0, 0, -1];
const HALF_TURN: Mirror = [-1, 0, 0, -1];
const COPIES = { none: [], x: [FLIP_X], z: [FLIP_Z], both: [FLIP_X, FLIP_Z, HALF_TURN], half: [HALF_TURN] };

/** Clockwise, seen from above. Quarter turns are exact. */
export function rotation(radians: number): Mirror {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)].map(snapToSample);
  return [cos, -sin, sin, cos];
}

/** One for each copy of a stroke, starting with the stroke itself. */
export function mirrorsOf({ mode, count }: Symmetry): Mirror[] {
  if (mode !== 'radial') return [UNMIRRORED, ...COPIES[mode]];
  return Array.from({ length: count }, (_, i) => rotation((2 * Math.PI * i) / count));
}

export function inverseOf([xx, xz, zx, zz]: Mirror): Mirror {
  return [xx, zx, xz, zz];
}

export function mirrorVector([xx, xz, zx, zz]: Mirror, { x, z }: Point): Point {
  return { x: xx * x + xz * z, z: zx * x + zz * z };
}

export function middleOf(grid: Grid): Point {
  const [across, down] = extentOf(grid);
  return { x: across / 2, z: down / 2 };
}

export function mirrorPoint(grid: Grid, mirror: Mirror, point: Point): Point {
  const middle = middleOf(grid);
  const { x, z } = mirrorVector(mirror, { x: point.x - middle.x, z: point.z - middle.z });
  return { x: middle.x + x, z: middle.z + z };
}

/** The directions, from the middle, of the lines that part the copies. */
export function guidesOf(symmetry: Symmetry): Point[] {
  const [north, east] = [
    { x: 0, z: -1 },
    { x: 1, z: 0 },
  ];
  const { mode } = symmetry;
  if (mode === 'none') return [];
  const count = mode === 'radial' ? symmetry.count : mode === 'both' ? 4 : 2;
  return mirrorsOf({ mode: 'radial', count }).map((turn) => mirrorVector(turn, mode === 'z' ? east : north));
}
