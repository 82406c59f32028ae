import '@babylonjs/core/Culling/ray.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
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
import { pick } from '../src-core/field/pick';
import { medianTime, timesFaster, type Benchmark } from './measure';

const SIDE = 2049;
const RADIUS = 64;
const SETTINGS = { ...PLAIN_BRUSH, size: 2 * RADIUS, strength: 0.05, falloff: 1 };

function hills(): Float32Array {
  return Float32Array.from({ length: SIDE * SIDE }, (_, i) => 30 * Math.sin((i % SIDE) / 90) * Math.cos(i / SIDE / 70));
}

/** Every dab is a whole gesture, on the corner where four tiles meet, which is the costliest place. */
function timeKnoll(): Promise<number> {
  const grid = { width: SIDE, height: SIDE, cellSize: [1, 1] } as const;
  const history = new History(terrainFromSurface({ grid, heights: fieldFromArray(grid, hills()) }, 'hills'));
  const evaluator = new Evaluator();
  let surface = evaluator.surface(history.current);
  const ray = { origin: { x: 1024, y: 1400, z: 3024 }, direction: { x: 0, y: -0.7, z: -1 } };
  const dab = (): void => {
    const point = pick(surface, ray)!;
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
  return medianTime(dab, 101, 30);
}

async function timeBabylon(): Promise<number> {
  Logger.LogLevels = Logger.NoneLogLevel;
  const engine = new NullEngine();
  const scene = new Scene(engine);
  scene.activeCamera = new ArcRotateCamera('camera', 1, 0.96, 2440, Vector3.Zero(), scene);
  const ground = CreateGround(
    'ground',
    { width: SIDE - 1, height: SIDE - 1, subdivisions: SIDE - 1, updatable: true },
    scene,
  );
  const positions = Float32Array.from(ground.getVerticesData(VertexBuffer.PositionKind)!);
  const normals = new Float32Array(positions.length);
  hills().forEach((height, i) => (positions[3 * i + 1] = height));
  ground.updateVerticesData(VertexBuffer.PositionKind, positions, true);
  scene.updateTransformMatrix();
  const profile = profileOf(1, 'smooth');
  const undoRecords: number[][] = [];

  const dab = (): void => {
    const { x, z } = scene.pick(engine.getRenderWidth() / 2, engine.getRenderHeight() / 2).pickedPoint!;
    const [column, row] = [Math.round(x + (SIDE - 1) / 2), Math.round((SIDE - 1) / 2 - z)];
    const record: number[] = [];
    for (let down = -RADIUS; down <= RADIUS; down++) {
      for (let across = -RADIUS; across <= RADIUS; across++) {
        const at = 3 * ((row + down) * SIDE + column + across) + 1;
        record.push(positions[at]);
        positions[at] += 0.1 * profile(Math.hypot(across, down) / RADIUS);
      }
    }
    undoRecords.push(record);
    VertexData.ComputeNormals(positions, ground.getIndices(), normals);
    ground.updateVerticesData(VertexBuffer.PositionKind, positions);
    ground.updateVerticesData(VertexBuffer.NormalKind, normals);
  };
  const time = await medianTime(dab, 3);
  engine.dispose();
  return time;
}

export const dab: Benchmark = async () => [
  timesFaster(
    'A dab of radius 64 with its pick and undo record, 2049²',
    await timeKnoll(),
    'Babylon ground mesh',
    await timeBabylon(),
    200,
  ),
];
