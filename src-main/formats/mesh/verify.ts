import { open, type FileHandle } from 'node:fs/promises';
import { KnollError } from '../../../src-core/errors';
import { valueAt } from '../../../src-core/field/field';
import type { Surface } from '../../../src-core/field/surface';
import type { EncodeOptions } from '../format';
import type { Task } from '../task';
import { CHUNK_HEADER_BYTES, GLB_HEADER_BYTES } from './glb';
import { ObjParser } from './obj-parser';
import { groundArea, scanTriangle, snapped } from './scan';
import { FACET_BYTES, printScale, STL_HEADER_BYTES } from './stl';

export type MeshFormat = 'obj' | 'glb' | 'stl';

const BLOCK_BYTES = 2 ** 22;

interface Reading {
  readonly file: FileHandle;
  readonly surface: Surface;
  readonly options: Partial<EncodeOptions>;
  readonly task: Task;
  /** Takes the next corner, in samples and metres. Every third ends a triangle. */
  corner(this: void, column: number, height: number, row: number): void;
}

async function readAt({ file, task }: Reading, position: number, length: number): Promise<Buffer> {
  task.signal?.throwIfAborted();
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

async function eachRecord(
  reading: Reading,
  { start, count, length }: { start: number; count: number; length: number },
  visit: (view: DataView, at: number, index: number) => void,
): Promise<void> {
  const perBlock = Math.floor(BLOCK_BYTES / length);
  for (let first = 0; first < count; first += perBlock) {
    const wanted = Math.min(perBlock, count - first) * length;
    const bytes = await readAt(reading, start + first * length, wanted);
    if (bytes.length < wanted) throw new KnollError('the written file is cut short. Export it again');
    const view = new DataView(bytes.buffer, bytes.byteOffset, wanted);
    for (let at = 0, index = first; at < wanted; at += length) visit(view, at, index++);
  }
}

async function readObj(reading: Reading): Promise<void> {
  const [cellX, cellZ] = reading.surface.grid.cellSize;
  const { column = 0, row = 0 } = reading.options.part?.rect ?? {};
  const parser = new ObjParser((vertices) => {
    const { items } = parser.positions;
    for (let corner = 0; corner < 3; corner++) {
      const at = 3 * vertices[corner];
      reading.corner(items[at] / cellX - column, Math.fround(items[at + 1]), items[at + 2] / cellZ - row);
    }
  });
  for (let position = 0, length = -1; length !== 0; position += length) {
    const bytes = await readAt(reading, position, BLOCK_BYTES);
    length = bytes.lastIndexOf('\n') + 1;
    parser.parse(bytes.subarray(0, length));
  }
  parser.finish();
}

interface Gltf {
  meshes: { primitives: { attributes: { POSITION: number }; indices: number }[] }[];
  accessors: { bufferView: number; byteOffset?: number; count: number }[];
  bufferViews: { byteOffset: number; byteStride?: number }[];
}

async function readGlb(reading: Reading): Promise<void> {
  const jsonBytes = (await readAt(reading, 0, GLB_HEADER_BYTES)).readUInt32LE(12);
  const gltf = JSON.parse((await readAt(reading, GLB_HEADER_BYTES, jsonBytes)).toString()) as Gltf;
  const layoutOf = (accessor: number, packed: number): Parameters<typeof eachRecord>[1] => {
    const { bufferView, byteOffset = 0, count } = gltf.accessors[accessor];
    const view = gltf.bufferViews[bufferView];
    const start = GLB_HEADER_BYTES + jsonBytes + CHUNK_HEADER_BYTES + view.byteOffset + byteOffset;
    return { start, count, length: view.byteStride ?? packed };
  };
  const { attributes, indices } = gltf.meshes[0].primitives[0];
  const vertices = layoutOf(attributes.POSITION, 12);
  const positions = new Float32Array(3 * vertices.count);
  await eachRecord(reading, vertices, (view, at, vertex) => {
    for (let axis = 0; axis < 3; axis++) positions[3 * vertex + axis] = view.getFloat32(at + 4 * axis, true);
  });
  const [cellX, cellZ] = reading.surface.grid.cellSize;
  await eachRecord(reading, layoutOf(indices, 4), (view, at) => {
    const first = 3 * view.getUint32(at, true);
    reading.corner(positions[first] / cellX, positions[first + 1], positions[first + 2] / cellZ);
  });
}

async function readStl(reading: Reading): Promise<void> {
  const { cell, rise, lowest, base } = printScale(reading.surface, reading.options);
  const south = reading.surface.grid.height - 1;
  const count = (await readAt(reading, 0, STL_HEADER_BYTES)).readUInt32LE(STL_HEADER_BYTES - 4);
  await eachRecord(reading, { start: STL_HEADER_BYTES, count, length: FACET_BYTES }, (view, facet) => {
    for (let at = facet + 12; at < facet + 48; at += 12) {
      const height = lowest + (view.getFloat32(at + 8, true) - base) / rise;
      reading.corner(view.getFloat32(at, true) / cell[0], height, south - view.getFloat32(at + 4, true) / cell[1]);
    }
  });
}

const readers = { obj: readObj, glb: readGlb, stl: readStl };

/** Reads back a mesh that Knoll wrote, and gives the largest distance in metres from a sample to its upward faces. */
export async function meshFileError(
  path: string,
  format: MeshFormat,
  surface: Surface,
  options: Partial<EncodeOptions>,
  task: Task = {},
): Promise<number> {
  const { grid, heights } = surface;
  const covered = new Uint8Array(grid.width * grid.height);
  const corners = new Float64Array(9);
  let filled = 0;
  let error = 0;
  const compare = (column: number, row: number, height: number): void => {
    covered[row * grid.width + column] = 1;
    error = Math.max(error, Math.abs(height - valueAt(heights, column, row)));
  };
  const corner: Reading['corner'] = (column, height, row) => {
    corners[filled++] = snapped(column);
    corners[filled++] = height;
    corners[filled++] = snapped(row);
    if (filled < corners.length) return;
    filled = 0;
    if (groundArea(corners) > 0) scanTriangle(corners, grid, compare);
  };
  const file = await open(path);
  try {
    await readers[format]({ file, surface, options, task, corner });
  } finally {
    await file.close();
  }
  if (covered.includes(0)) throw new KnollError('the written mesh does not cover the terrain. Export it again');
  return error;
}
