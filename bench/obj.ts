import { Mesh, PlaneGeometry } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { Evaluator } from '../src-core/evaluate/evaluator';
import { fieldToArray } from '../src-core/field/field';
import type { Surface } from '../src-core/field/surface';
import { createLayer } from '../src-core/layers/layer';
import { noise } from '../src-core/layers/noise';
import { encodeObj } from '../src-main/formats/mesh/obj';
import { medianTime, timesFaster, type Benchmark, type Result } from './measure';

const MAX_MEGABYTES = 150;

function land(side: number): Surface {
  const grid = { width: side, height: side, cellSize: [1, 1] } as const;
  return new Evaluator().surface({ grid, layers: [createLayer(noise, {})] });
}

/** Neither side writes to a disk, whose speed would hide theirs. */
async function encode(surface: Surface, onChunk?: () => void): Promise<void> {
  for await (const _ of encodeObj(surface, { format: 'obj', name: 'land' }, {}).chunks) onChunk?.();
}

/** The peer is given its positions, normals and UVs ready made. */
async function speed(): Promise<Result> {
  const surface = land(1025);
  const ours = await medianTime(() => encode(surface), 7, 2);
  const geometry = new PlaneGeometry(1024, 1024, 1024, 1024).rotateX(-Math.PI / 2);
  fieldToArray(surface.heights).forEach((height, vertex) => geometry.attributes.position.setY(vertex, height));
  geometry.computeVertexNormals();
  const peer = await medianTime(() => Buffer.from(new OBJExporter().parse(new Mesh(geometry))), 1, 0);
  return timesFaster('Write OBJ, 1025²', ours, "three's OBJExporter", peer, 20);
}

/** Counts the heap and buffers, because memory that earlier work left resident would hide a rise in the process's size. */
async function memory(): Promise<Result> {
  const inUse = (): number => process.memoryUsage().heapUsed + process.memoryUsage().external;
  const surface = land(4097);
  // Buffers are freed only after the collection that finds them.
  gc?.();
  gc?.();
  const before = inUse();
  let peak = before;
  await encode(surface, () => (peak = Math.max(peak, inUse())));
  const megabytes = (peak - before) / 1e6;
  return {
    work: 'Memory to write OBJ, 4097²',
    ours: `${Math.round(megabytes)} MB beyond the heights`,
    peer: '',
    ratio: '',
    target: `under ${MAX_MEGABYTES} MB`,
    met: megabytes < MAX_MEGABYTES,
  };
}

export const obj: Benchmark = async () => [await memory(), await speed()];
