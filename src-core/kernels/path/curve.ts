import type { Point } from '../../field/grid';
import { clamp } from '../../maths';

export interface PathPoint extends Point {
  /** Fixes the road, the bed or the crest here. */
  readonly height?: number;
}

/** A corner of the polyline that stands for the curve. */
export interface Station extends Point {
  /** Metres along the curve from its first point. */
  readonly distance: number;
  /** The index of the point that it follows. */
  readonly segment: number;
}

export interface Curve {
  readonly stations: readonly Station[];
  /** The index of the station at each point. */
  readonly knots: readonly number[];
}

const MAX_STATIONS = 4000;
const MIN_STEPS = 12;
/** The share of its length that a handle keeps at the sharpest turn. */
const HAIRPIN = 0.25;
/** Points closer than this share of the spacing count as one. */
const SAME_SPOT = 1e-4;

export function between(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);
}

export function heading(from: Point, to: Point): Point {
  const length = between(from, to);
  return { x: (to.x - from.x) / length, z: (to.z - from.z) / length };
}

/** The direction halfway between two. Where the second turns right back, it lies across both. */
export function bisector(a: Point, b: Point): Point {
  const length = Math.hypot(a.x + b.x, a.z + b.z);
  return length > 1e-9 ? { x: (a.x + b.x) / length, z: (a.z + b.z) / length } : { x: -a.z, z: a.x };
}

/**
 * A Bézier curve from each point to the next, cut into steps of about `spacing`.
 * Its handles never point backward along the chord, nor reach past a third of it, so it cannot loop or overshoot.
 */
export function curveThrough(points: readonly Point[], spacing: number): Curve {
  const corners: (Point & { index: number })[] = [];
  const cornerOf = points.map(({ x, z }, index) => {
    const last = corners.at(-1);
    if (last && between(last, { x, z }) <= SAME_SPOT * spacing) last.index = index;
    else corners.push({ x, z, index });
    return corners.length - 1;
  });
  if (corners.length < 2) return { stations: [], knots: [] };

  const chords = corners.slice(1).map((to, i) => between(corners[i], to));
  const headings = corners.slice(1).map((to, i) => heading(corners[i], to));
  const step = Math.max(spacing, chords.reduce((sum, chord) => sum + chord) / MAX_STATIONS);
  // A short neighbour or a sharp turn shortens the handle, or a long stretch would swing wide into the next.
  const handle = (corner: number, chord: number): Point => {
    const [before, after] = [Math.max(corner - 1, 0), Math.min(corner, chords.length - 1)];
    const { x, z } = bisector(headings[before], headings[after]);
    const straightness = x * headings[after].x + z * headings[after].z;
    const length = Math.min(chord / 3, chords[before], chords[after]) * clamp(1.3 * straightness, HAIRPIN, 1);
    return { x: x * length, z: z * length };
  };

  const stations: Station[] = [];
  const add = (x: number, z: number, segment: number): void => {
    const last = stations.at(-1);
    stations.push({ x, z, distance: last ? last.distance + between(last, { x, z }) : 0, segment });
  };
  const firsts = chords.map((chord, i) => {
    const [from, to, out, into] = [corners[i], corners[i + 1], handle(i, chord), handle(i + 1, chord)];
    const steps = clamp(Math.ceil(chord / step), MIN_STEPS, MAX_STATIONS);
    for (let k = 0; k < steps; k++) {
      const t = k / steps;
      const along = (axis: 'x' | 'z'): number =>
        from[axis] +
        (to[axis] - from[axis]) * t * t * (3 - 2 * t) +
        3 * t * (1 - t) * (out[axis] * (1 - t) - into[axis] * t);
      add(along('x'), along('z'), from.index);
    }
    return stations.length - steps;
  });
  const [beforeEnd, end] = corners.slice(-2);
  add(end.x, end.z, beforeEnd.index);
  return { stations, knots: cornerOf.map((corner) => firsts[corner] ?? stations.length - 1) };
}
