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
import { DIRECTION, EYES, hillAt, RADIUS, SIDE, timeDabs } from './dab-course';
import { timesFaster, type Benchmark } from './measure';

const SETTINGS = { ...PLAIN_BRUSH, size: 2 * RADIUS, strength: 0.05, falloff: 1 };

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

export const dab: Benchmark = async () => {
  const work = 'A dab of radius 64 with its pick and undo record, 2049²';
  const ours = await timeKnoll();
  // Loaded only now, so that Knoll's collections do not have to go through the peer.
  const { timeBabylon } = await import('./dab-babylon');
  return [
    timesFaster(work, ours, 'one Babylon ground', await timeBabylon(SIDE - 1, EYES.slice(0, 1), 3), 200),
    timesFaster(work, ours, 'Babylon ground in 64-cell chunks', await timeBabylon(64, EYES, 7), 5),
  ];
};
