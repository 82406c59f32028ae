import { type Size } from '../../../src-core/field/grid';
import { MAX_SAMPLES, MIN_SAMPLES } from '../../../src-core/limits';
import { tidy } from '../../../src-core/maths';
import type { Polygons } from './polygons';

/** Blender writes six decimals. */
const DECIMAL_ROUNDING = 1e-6;
const FLOAT32_ROUNDING = 2 ** -22;
/** How far a vertex may be from its line, in cells. */
const STRAY = 0.02;
const MAX_DISTINCT = 16 * MAX_SAMPLES;
const MAX_SAMPLES_PER_VERTEX = 16;

export interface Lattice extends Size {
  /** How many of its samples have a vertex. */
  readonly occupied: number;
}

interface Lines {
  readonly count: number;
  indexOf(coordinate: number): number;
}

/** The evenly spaced lines that all vertices lie on along one axis, if there are such. */
function linesOf(positions: Float64Array, axis: number): Lines | undefined {
  const distinct = new Set<number>();
  for (let at = axis; at < positions.length; at += 3) {
    if (distinct.add(positions[at]).size > MAX_DISTINCT) return undefined;
  }
  const values = Float64Array.from(distinct).toSorted();
  const gaps = values.subarray(1).map((value, index) => value - values[index]);
  const widest = gaps.reduce((a, b) => Math.max(a, b), 0);
  const count = 1 + gaps.filter((gap) => gap > 2 * STRAY * widest).length;
  if (count < MIN_SAMPLES) return undefined;
  const cell = (values[values.length - 1] - values[0]) / (count - 1);
  const indexOf = (coordinate: number): number => Math.round((coordinate - values[0]) / cell);
  const isEven = values.every((value) => Math.abs((value - values[0]) / cell - indexOf(value)) <= STRAY);
  return isEven ? { count, indexOf } : undefined;
}

function facesFitCells({ positions, corners, starts }: Polygons, axis: number, lines: Lines): boolean {
  for (let face = 0; face + 1 < starts.length; face++) {
    let [low, high] = [Infinity, -Infinity];
    for (let corner = starts[face]; corner < starts[face + 1]; corner++) {
      const index = lines.indexOf(positions[3 * corners[corner] + axis]);
      low = Math.min(low, index);
      high = Math.max(high, index);
    }
    if (high - low > 1) return false;
  }
  return true;
}

/** The grid that a mesh is, whole or with holes, on the ground of x and `axis`. */
export function latticeOf(mesh: Polygons, axis: number): Lattice | undefined {
  const { positions } = mesh;
  const across = linesOf(positions, 0);
  const down = across && linesOf(positions, axis);
  if (!across || !down || across.count * down.count > (MAX_SAMPLES_PER_VERTEX * positions.length) / 3) return undefined;
  const seen = new Uint8Array(across.count * down.count);
  let occupied = 0;
  for (let at = 0; at < positions.length; at += 3) {
    const sample = down.indexOf(positions[at + axis]) * across.count + across.indexOf(positions[at]);
    occupied += 1 - seen[sample];
    seen[sample] = 1;
  }
  const fits = (): boolean =>
    mesh.corners.length > 0 && facesFitCells(mesh, 0, across) && facesFitCells(mesh, axis, down);
  return occupied === seen.length || fits() ? { width: across.count, height: down.count, occupied } : undefined;
}

/** Whether rounded coordinates from `low` to `high` could have been `extent` apart. */
export function couldSpan([low, high]: readonly [number, number], extent: number): boolean {
  const float32 = FLOAT32_ROUNDING * Math.max(Math.abs(low), Math.abs(high));
  return Math.abs(high - low - extent) <= Math.min(DECIMAL_ROUNDING + float32, 1e-4 * extent);
}

/** The cell size that was meant: the one that fits with the fewest digits, in itself, the extent or its reciprocal. */
export function plainestCell(bounds: readonly [number, number], samples: number): number {
  const [extent, cells] = [bounds[1] - bounds[0], samples - 1];
  for (let digits = 1; digits <= 9; digits++) {
    const candidates = [tidy(extent / cells, digits), tidy(extent, digits) / cells, 1 / tidy(cells / extent, digits)];
    const cell = candidates.find((candidate) => couldSpan(bounds, candidate * cells));
    if (cell !== undefined) return cell;
  }
  return extent / cells;
}
