import earcut from 'earcut';
import { groundArea } from './scan';

/** A mesh as a file gives it. */
export interface Polygons {
  /** x, y and z of each vertex. */
  readonly positions: Float64Array;
  /** The vertices of every face, in turn. */
  readonly corners: Uint32Array;
  /** Where each face starts among the corners, and where the last ends. */
  readonly starts: Uint32Array;
}

export function boundsOf(positions: Float64Array, axis: number): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (let at = axis; at < positions.length; at += 3) {
    if (positions[at] < low) low = positions[at];
    if (positions[at] > high) high = positions[at];
  }
  return [low, high];
}

/** The area that the faces cover when seen along Y (`axis` 2) or Z (1), and whether they all turn one way. */
export function shadowOf({ positions, corners, starts }: Polygons, axis: number): { area: number; isSheet: boolean } {
  let [area, signed] = [0, 0];
  for (let face = 0; face + 1 < starts.length; face++) {
    const origin = 3 * corners[starts[face]];
    let twice = 0;
    for (let corner = starts[face] + 2; corner < starts[face + 1]; corner++) {
      const from = 3 * corners[corner - 1];
      const to = 3 * corners[corner];
      twice += (positions[from] - positions[origin]) * (positions[to + axis] - positions[origin + axis]);
      twice -= (positions[to] - positions[origin]) * (positions[from + axis] - positions[origin + axis]);
    }
    area += Math.abs(twice) / 2;
    signed += twice / 2;
  }
  return { area, isSheet: area > 0 && Math.abs(signed) > 0.999 * area };
}

const triangle = new Float64Array(9);

/** Splits a face, which may be concave from above, and visits each triangle that is not upright. */
export function eachTriangle(mesh: Polygons, face: number, visit: (corners: Float64Array) => void): void {
  const { positions, corners, starts } = mesh;
  const start = starts[face];
  const count = starts[face + 1] - start;
  const load = (a: number, b: number, c: number): number => {
    for (let axis = 0; axis < 3; axis++) {
      triangle[axis] = positions[3 * corners[start + a] + axis];
      triangle[3 + axis] = positions[3 * corners[start + b] + axis];
      triangle[6 + axis] = positions[3 * corners[start + c] + axis];
    }
    return groundArea(triangle);
  };
  let order = [0, 1, 2];
  if (count === 4 && load(0, 1, 2) * load(0, 2, 3) > 0) order = [0, 1, 2, 0, 2, 3];
  else if (count > 3) {
    const outline = [...corners.subarray(start, start + count)];
    order = earcut(outline.flatMap((vertex) => [positions[3 * vertex], positions[3 * vertex + 2]]));
  }
  for (let at = 0; at < order.length; at += 3) {
    if (load(order[at], order[at + 1], order[at + 2]) !== 0) visit(triangle);
  }
}
