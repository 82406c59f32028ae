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
import type { Vector } from '../src-core/field/pick';
import { DIRECTION, hillAt, RADIUS, SIDE, timeDabs } from './dab-course';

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
export async function timeBabylon(cells: number, eyes: readonly Vector[], rounds: number): Promise<number> {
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
