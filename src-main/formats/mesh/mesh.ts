import { valueAt } from '../../../src-core/field/field';
import { rangeOf, type Range } from '../../../src-core/field/range';
import { wholeRect } from '../../../src-core/field/rect';
import type { Surface } from '../../../src-core/field/surface';
import type { Part } from '../format';

/** Triangles that cover a surface, counter-clockwise from above. Every vertex is one of its samples. */
export interface Mesh {
  readonly vertices: number;
  readonly triangles: number;
  /** The lowest and highest vertex. */
  readonly range: Range;
  /** The largest vertical distance in metres from a sample to the mesh. */
  readonly error: number;
  column(vertex: number): number;
  row(vertex: number): number;
  /** The vertex at one of a triangle's corners, 0 to 2. */
  corner(triangle: number, corner: number): number;
  /** Writes a vertex's unit normal: east, up, south. */
  normal(vertex: number, into: Float64Array): void;
}

export function setUnit(into: Float64Array, x: number, y: number, z: number): void {
  const length = Math.sqrt(x * x + y * y + z * z);
  into[0] = x / length;
  into[1] = y / length;
  into[2] = z / length;
}

/** Two triangles a cell, worked out when asked for, so that the mesh takes no memory. A tile is shaded as the whole is. */
export function gridMesh(surface: Surface, part?: Part): Mesh {
  const { width, height, cellSize } = surface.grid;
  const {
    whole: { grid, heights },
    rect,
  } = part ?? { whole: surface, rect: wholeRect(surface.grid) };
  const offsets = [0, width, 1, 1, width, width + 1];
  return {
    vertices: width * height,
    triangles: 2 * (width - 1) * (height - 1),
    range: rangeOf(surface.heights),
    error: 0,
    column: (vertex) => vertex % width,
    row: (vertex) => Math.floor(vertex / width),
    corner(triangle, corner) {
      const cell = triangle >> 1;
      return cell + Math.floor(cell / (width - 1)) + offsets[3 * (triangle & 1) + corner];
    },
    normal(vertex, into) {
      const column = rect.column + (vertex % width);
      const row = rect.row + Math.floor(vertex / width);
      const west = Math.max(column - 1, 0);
      const east = Math.min(column + 1, grid.width - 1);
      const north = Math.max(row - 1, 0);
      const south = Math.min(row + 1, grid.height - 1);
      const x = (valueAt(heights, west, row) - valueAt(heights, east, row)) / ((east - west) * cellSize[0]);
      const z = (valueAt(heights, column, north) - valueAt(heights, column, south)) / ((south - north) * cellSize[1]);
      setUnit(into, x, 1, z);
    },
  };
}

/** The vertices on the edge of the terrain, counter-clockwise from above, starting at the north-west corner. */
export function rimOf(mesh: Mesh, { grid }: Surface): number[] {
  const [east, south] = [grid.width - 1, grid.height - 1];
  const rim: { vertex: number; along: number }[] = [];
  for (let vertex = 0; vertex < mesh.vertices; vertex++) {
    const column = mesh.column(vertex);
    const row = mesh.row(vertex);
    if (column === 0 || row === south) rim.push({ vertex, along: column + row });
    else if (column === east || row === 0) rim.push({ vertex, along: 2 * (east + south) - column - row });
  }
  return rim.toSorted((a, b) => a.along - b.along).map(({ vertex }) => vertex);
}
