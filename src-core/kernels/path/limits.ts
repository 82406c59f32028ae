import { tidy } from '../../maths';
import type { Course } from './course';
import { between } from './curve';

export interface PathConflict {
  /** The indices of the points between which it lies. */
  readonly from: number;
  readonly to: number;
  readonly message: string;
}

/** What the heights of a path's stations must keep to. */
export interface Limits {
  /** The most that it may climb, and drop, from each station to the next. */
  readonly climbs: Float64Array;
  readonly drops: Float64Array;
  /** Sets of stations that share ground, at a crossing or a hairpin, and so share a height. */
  readonly junctions: readonly (readonly number[])[];
}

/** Leaves room for the rounding of heights to Float32, and for the grid's view of a curve. */
const GRADE_MARGIN = 0.99;
/** Stations this many times farther apart along the curve than in a line belong to different stretches. */
const DETOUR = 1.08;
const TOLERANCE = 1e-6;

/** The highest profile within the limits that nowhere lies above `heights`, of which NaN are free. */
export function highestUnder({ climbs, drops, junctions }: Limits, heights: Float64Array): Float64Array {
  const result = heights.map((height) => (Number.isNaN(height) ? Infinity : height));
  for (let changed = true; changed;) {
    for (let i = 1; i < result.length; i++) result[i] = Math.min(result[i], result[i - 1] + climbs[i - 1]);
    for (let i = result.length - 2; i >= 0; i--) result[i] = Math.min(result[i], result[i + 1] + drops[i]);
    changed = false;
    for (const junction of junctions) {
      const lowest = junction.reduce((least, i) => Math.min(least, result[i]), Infinity);
      for (const i of junction) {
        changed ||= result[i] > lowest;
        result[i] = lowest;
      }
    }
  }
  return result;
}

export function lowestOver(limits: Limits, heights: Float64Array): Float64Array {
  const flip = (values: Float64Array): Float64Array => values.map((value) => -value);
  return flip(highestUnder({ ...limits, climbs: limits.drops, drops: limits.climbs }, flip(heights)));
}

/** Tells whether the limits leave no height for a station, given those that are fixed. */
export function squeezedBy(limits: Limits, fixed: Float64Array): (station: number) => boolean {
  const [floor, ceiling] = [lowestOver(limits, fixed), highestUnder(limits, fixed)];
  return (i) => floor[i] > ceiling[i] + TOLERANCE;
}

function findJunctions({ stations, core }: Course): number[][] {
  const steps = stations.map((at, i) => at.distance - (stations[i - 1] ?? at).distance);
  const longest = steps.reduce((most, step) => Math.max(most, step), 0);
  const parents = stations.map((_, i) => i);
  const root = (start: number): number => {
    let i = start;
    while (parents[i] !== i) i = parents[i] = parents[parents[i]];
    return i;
  };
  const near = 2 * core + 1.5 * longest;
  for (let i = 0; i < stations.length; i++) {
    for (let j = i + 2; j < stations.length; j++) {
      const gap = between(stations[i], stations[j]);
      if (gap > near) j += Math.floor((gap - near) / longest);
      else if (stations[j].distance - stations[i].distance > DETOUR * gap) parents[root(j)] = root(i);
    }
  }
  const sets = stations.map((): number[] => []);
  stations.forEach((_, i) => sets[root(i)].push(i));
  return sets.filter((set) => set.length > 1);
}

const percent = (grade: number): string => `${tidy(grade * 100, 3)} %`;

/** A path's limits, with its fixed heights by station. Where those conflict, the heights hold and the limits give. */
export function limitsOf(course: Course): Limits & { fixed: Float64Array; conflicts: PathConflict[] } {
  const { stations, knots, bends, core, shape } = course;
  const { mode, points, maxGrade } = shape;
  const step = (i: number): number => stations[i + 1].distance - stations[i].distance;
  const climbs = Float64Array.from(stations.slice(1), (_, i) => {
    if (mode !== 'road') return mode === 'river' ? 0 : Infinity;
    // The inside of a bend is shorter than its middle, and must keep to the grade too.
    const inside = 1 - core * Math.max(Math.abs(bends[i]), Math.abs(bends[i + 1]));
    return GRADE_MARGIN * maxGrade * step(i) * Math.max(0, inside);
  });
  const drops = climbs.map((climb) => (mode === 'road' ? climb : Infinity));
  const fixed = new Float64Array(stations.length).fill(NaN);
  const conflicts: PathConflict[] = [];
  const held = knots.flatMap((_, index) => (points[index].height === undefined ? [] : [index]));

  held.forEach((to, order) => {
    fixed[knots[to]] = points[to].height!;
    if (order === 0) return;
    const from = held[order - 1];
    const rise = points[to].height! - points[from].height!;
    const length = stations[knots[to]].distance - stations[knots[from]].distance;
    const grade = Math.abs(rise) / length;
    const report = (problem: string): void =>
      void conflicts.push({ from, to, message: `points ${from + 1} and ${to + 1} ${problem}` });
    if (length === 0 && rise !== 0) report('fix the same spot at different heights. Move or delete one.');
    else if (mode === 'river' && rise > 0) report('are fixed so that the river runs uphill. Change or free a height.');
    else if (mode === 'road' && grade > maxGrade + TOLERANCE) {
      const over = `need a grade of ${percent(grade)}, over the limit of ${percent(maxGrade)}`;
      report(`${over}. Lengthen the road, or change or free a height.`);
    }
  });
  const anchors = [...new Set(held.map((index) => knots[index]))];
  anchors.slice(1).forEach((last, order) => {
    const first = anchors[order];
    const rise = fixed[last] - fixed[first];
    const allowed = (rise > 0 ? climbs : drops).subarray(first, last);
    if (allowed.reduce((sum, part) => sum + part, 0) >= Math.abs(rise)) return;
    const grade = Math.abs(rise) / (stations[last].distance - stations[first].distance);
    allowed.set(allowed.map((_, i) => grade * step(first + i)));
  });

  const junctions = mode === 'ridge' ? [] : findJunctions(course);
  const isSqueezed = squeezedBy({ climbs, drops, junctions }, fixed);
  const broken = junctions.filter(([first]) => isSqueezed(first));
  for (const junction of broken) {
    const from = held.findLast((index) => knots[index] <= junction[0]) ?? stations[junction[0]].segment;
    const to = held.find((index) => knots[index] >= junction.at(-1)!) ?? stations[junction.at(-1)!].segment + 1;
    if (conflicts.some((known) => known.from < to && from < known.to)) continue;
    const place = `the ${mode} crosses itself or turns tightly between points ${from + 1} and ${to + 1}`;
    conflicts.push({ from, to, message: `${place}, and its fixed heights keep it from being level there.` });
  }
  return { climbs, drops, junctions: junctions.filter((set) => !broken.includes(set)), fixed, conflicts };
}
