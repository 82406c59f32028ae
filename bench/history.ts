import { setTimeout as pause } from 'node:timers/promises';
import { flatten } from '../src-core/brushes/flatten';
import { raise } from '../src-core/brushes/raise';
import { SculptCanvas } from '../src-core/brushes/sculpt-canvas';
import { PLAIN_BRUSH } from '../src-core/brushes/settings';
import { Stroke } from '../src-core/brushes/stroke';
import { sculptTarget } from '../src-core/brushes/target';
import { History } from '../src-core/document/history';
import { replaceLayer } from '../src-core/document/terrain';
import { Evaluator } from '../src-core/evaluate/evaluator';
import { createLayer } from '../src-core/layers/layer';
import { noise } from '../src-core/layers/noise';
import { megabytes, type Benchmark } from './measure';

const GRID = { width: 4097, height: 4097, cellSize: [1, 1] } as const;
const STROKES = 100;
const LIMIT = 50e6;

async function bytesInUse(): Promise<number> {
  // Buffers are freed a moment after the collection that finds them dead.
  for (let pass = 0; pass < 3; pass++) await pause(50).then(() => gc!());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Raise and Flatten in turn, over the corner where four tiles meet. */
export const history: Benchmark = async () => {
  const steps = new History({ grid: GRID, layers: [createLayer(noise)] });
  const evaluator = new Evaluator();
  const before = await bytesInUse();
  for (let i = 0; i < STROKES; i++) {
    const transaction = steps.begin('Stroke');
    const { terrain, layerId } = sculptTarget(transaction.start, undefined);
    const canvas = new SculptCanvas(terrain, layerId, evaluator);
    const point = { x: 2000 + (i % 10), z: 2000 + i / 2 };
    const brush = i % 2 ? flatten : raise;
    const stroke = new Stroke(GRID, { ...PLAIN_BRUSH, size: 128 }, brush(canvas, { point, invert: false }));
    stroke.moveTo({ ...point, time: 0 });
    stroke.moveTo({ x: point.x + 100, z: point.z + 30, time: 300 });
    stroke.paint();
    transaction.update(replaceLayer(terrain, canvas.snapshot()));
    transaction.commit();
  }
  const used = (await bytesInUse()) - before;
  for (let i = 0; i < STROKES; i++) steps.undo();
  if (steps.committed.layers.length > 1) throw new Error('History did not keep every stroke');
  return [
    {
      work: `Memory after ${STROKES} strokes of radius 64 in one area of 4097²`,
      ours: megabytes(used),
      peer: '',
      ratio: '',
      target: `under ${megabytes(LIMIT)}`,
      met: used < LIMIT,
    },
  ];
};
