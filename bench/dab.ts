import '@babylonjs/core/Materials/standardMaterial.js';
import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { Ray } from '@babylonjs/core/Culling/ray.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { profileOf } from '../src-core/brushes/falloff';
import { raise } from '../src-core/brushes/raise';
import { SculptCanvas } from '../src-core/brushes/sculpt-canvas';
import { PLAIN_BRUSH } from '../src-core/brushes/settings';
import { Stroke } from '../src-core/brushes/stroke';
import { sculptTarget } from '../src-core/brushes/target';
import { History } from '../src-core/document/history';
import { replaceLayer, terrainFromSurface } from '../src-core/document/terrain';
import { Evaluator } from '../src-core/evaluate/evaluator';
import { fieldFromArray } from '../src-core/field/field';
import { pick, type Vector } from '../src-core/field/pick';
import { medianTime, timesFaster, type Benchmark } from './measure';

const SIDE = 2049;
const RADIUS = 64;
const SETTINGS = { ...PLAIN_BRUSH, size: 2 * RADIUS, strength: 0.05, falloff: 1 };

const DIRECTION = { x: 0, y: -0.7, z: -1 };
/** The dabs land along a line that meets the borders of tiles and chunks in every way, as a stroke does. */
const EYES = Array.from({ length: 64 }, (_, i): Vector => ({ x: 300 + 21 * i, y: 1400, z: 2400 + 13 * i }));

/** The mean time of a dab, in the median round. */
async function timeDabs(dab: (eye: Vector) => void, eyes: readonly Vector[], rounds: number): Promise<number> {
  return (await medianTime(() => eyes.forEach(dab), rounds)) / eyes.length;
}

function hillAt(column: number, row: number): number {
  return 30 * Math.sin(column / 90) * Math.cos(row / 70);
}

function hills(): Float32Array {
  return Float32Array.from({ length: SIDE * SIDE }, (_, i) => hillAt(i % SIDE, Math.floor(i / SIDE)));
}

/** Every dab is a whole gesture. */
function timeKnoll(): Promise<number> {
  const grid = { width: SIDE, height: SIDE, cellSize: [1, 1] } as const;
  const history = new History(terrainFromSurface({ grid, heights: fieldFromArray(grid, hills()) }, 'hills'));
  const evaluator = new Evaluator();
  let surface = evaluator.surface(history.current);
  const dab = (origin: Vector): void => {
    const point = pick(surface, { origin, direction: DIRECTION })!;
    const transaction = history.begin('Raise');
    const { terrain, layerId } = sculptTarget(transaction.start, undefined);
    const canvas = new SculptCanvas(terrain, layerId, evaluator);
    const stroke = new Stroke(grid, SETTINGS, raise(canvas, { point, invert: false }));
    stroke.moveTo({ ...point, time: 0 });
    stroke.paint();
    transaction.update(replaceLayer(terrain, canvas.snapshot()));
    transaction.commit();
    surface = evaluator.surface(history.current);
  };
  return timeDabs(dab, EYES, 7);
}

interface Chunk {
  readonly mesh: Mesh;
  readonly column: number;
  readonly row: number;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
}

function makeChunk(scene: Scene, column: number, row: number, cells: number): Chunk {
  const mesh = CreateGround('ground', { width: cells, height: cells, subdivisions: cells, updatable: true }, scene);
  mesh.position.set(column + cells / 2, 0, -row - cells / 2);
  const positions = Float32Array.from(mesh.getVerticesData(VertexBuffer.PositionKind)!);
  for (let i = 0; i < positions.length / 3; i++) {
    positions[3 * i + 1] = hillAt(column + (i % (cells + 1)), row + Math.floor(i / (cells + 1)));
  }
  mesh.updateVerticesData(VertexBuffer.PositionKind, positions, true);
  mesh.computeWorldMatrix(true);
  return { mesh, column, row, positions, normals: new Float32Array(positions.length) };
}

/** The ground is cut into meshes of `cells` along a side, and only those under the dab are updated. */
async function timeBabylon(cells: number, eyes: readonly Vector[], rounds: number): Promise<number> {
  Logger.LogLevels = Logger.NoneLogLevel;
  const engine = new NullEngine();
  const scene = new Scene(engine);
  const corners = Array.from({ length: (SIDE - 1) / cells }, (_, i) => i * cells);
  const chunks = corners.flatMap((row) => corners.map((column) => makeChunk(scene, column, row, cells)));
  const profile = profileOf(1, 'smooth');
  const undoRecords: number[][] = [];

  // In Babylon's ground, rows run toward negative z.
  const flipped = ({ x, y, z }: Vector): Vector3 => new Vector3(x, y, -z);
  const dab = (eye: Vector): void => {
    const { x, z } = scene.pickWithRay(new Ray(flipped(eye), flipped(DIRECTION).normalize()))!.pickedPoint!;
    const record: number[] = [];
    for (const { mesh, column, row, positions, normals } of chunks) {
      const [across, down] = [Math.round(x) - column, Math.round(-z) - row];
      if (Math.min(across, down) <= -RADIUS || Math.max(across, down) >= cells + RADIUS) continue;
      for (let j = Math.max(0, down - RADIUS); j <= Math.min(cells, down + RADIUS); j++) {
        for (let i = Math.max(0, across - RADIUS); i <= Math.min(cells, across + RADIUS); i++) {
          const at = 3 * (j * (cells + 1) + i) + 1;
          record.push(positions[at]);
          positions[at] += 0.1 * profile(Math.sqrt((i - across) ** 2 + (j - down) ** 2) / RADIUS);
        }
      }
      VertexData.ComputeNormals(positions, mesh.getIndices(), normals);
      mesh.updateVerticesData(VertexBuffer.PositionKind, positions, true);
      mesh.updateVerticesData(VertexBuffer.NormalKind, normals);
    }
    undoRecords.push(record);
  };
  const time = await timeDabs(dab, eyes, rounds);
  engine.dispose();
  return time;
}

export const dab: Benchmark = async () => {
  const work = 'A dab of radius 64 with its pick and undo record, 2049²';
  const ours = await timeKnoll();
  return [
    timesFaster(work, ours, 'one Babylon ground', await timeBabylon(SIDE - 1, EYES.slice(0, 1), 3), 200),
    timesFaster(work, ours, 'Babylon ground in 64-cell chunks', await timeBabylon(64, EYES, 7), 5),
  ];
};
