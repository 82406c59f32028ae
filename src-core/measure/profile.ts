import type { Grid, Point } from '../field/grid';
import { heightAt, samplePosition, type Surface } from '../field/surface';
import { lerp } from '../maths';

export type Line = readonly [from: Point, to: Point];

/** The land along a line. Lengths are in metres, and grades are rise over run. */
export interface Profile {
  /** From the start, by level distance. */
  readonly stations: readonly { readonly distance: number; readonly height: number }[];
  readonly levelDistance: number;
  readonly groundDistance: number;
  readonly rise: number;
  readonly grade: number;
  /** Uphill or downhill, so never negative. */
  readonly steepestGrade: number;
}

/** Stations closer than this many samples are one, since a grade between them would be mostly rounding. */
const SAME_PLACE = 0.01;

export function pointAlong([from, to]: Line, share: number): Point {
  return { x: lerp(from.x, to.x, share), z: lerp(from.z, to.z, share) };
}

/** Every crossing of a row or column, so that no crest is stepped over, and the middles, where a cell may bulge. */
function sharesAlong(grid: Grid, line: Line): number[] {
  const [from, to] = line.map((point) => samplePosition(grid, point));
  const gap = SAME_PLACE / Math.hypot(to[0] - from[0], to[1] - from[1]);
  const crossings: number[] = [];
  for (const axis of [0, 1]) {
    const [low, high] = [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])];
    for (let at = Math.floor(low) + 1; at < high; at++) crossings.push((at - from[axis]) / (to[axis] - from[axis]));
  }
  const shares = [0];
  for (const share of Float64Array.from(crossings).toSorted()) {
    const last = shares.at(-1)!;
    if (share - last > gap && 1 - share > gap) shares.push((last + share) / 2, share);
  }
  return [...shares, (shares.at(-1)! + 1) / 2, 1];
}

/** Both ends must lie on the grid. */
export function profileAlong(surface: Surface, line: Line): Profile {
  const levelDistance = Math.hypot(line[1].x - line[0].x, line[1].z - line[0].z);
  const stations = (levelDistance > 0 ? sharesAlong(surface.grid, line) : [0]).map((share) => ({
    distance: share * levelDistance,
    height: heightAt(surface, pointAlong(line, share)),
  }));
  let groundDistance = 0;
  let steepestGrade = 0;
  for (let i = 1; i < stations.length; i++) {
    const run = stations[i].distance - stations[i - 1].distance;
    const climb = stations[i].height - stations[i - 1].height;
    groundDistance += Math.hypot(run, climb);
    steepestGrade = Math.max(steepestGrade, Math.abs(climb) / run);
  }
  const rise = stations.at(-1)!.height - stations[0].height;
  return { stations, levelDistance, groundDistance, rise, grade: rise && rise / levelDistance, steepestGrade };
}

/** Few enough stations to draw: the ends, and the lowest and highest of each of `parts` stretches. */
export function outlineOf({ stations }: Profile, parts: number): Profile['stations'] {
  const length = Math.ceil(stations.length / parts);
  const kept = new Set([stations[0]]);
  for (let start = 0; start < stations.length; start += length) {
    let [low, high] = [start, start];
    for (let i = start; i < Math.min(start + length, stations.length); i++) {
      if (stations[i].height < stations[low].height) low = i;
      if (stations[i].height > stations[high].height) high = i;
    }
    kept.add(stations[Math.min(low, high)]).add(stations[Math.max(low, high)]);
  }
  return [...kept.add(stations.at(-1)!)];
}
