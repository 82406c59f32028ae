import type { Terrain } from '../../src-core/document/terrain';
import { Evaluator } from '../../src-core/evaluate/evaluator';
import { computeInParallel } from '../../src-core/evaluate/parallel';
import { needsSimulating, runSimulation, simulateAll } from '../../src-core/evaluate/simulate';
import { buildField } from '../../src-core/field/field';
import { gridWithin } from '../../src-core/field/grid';
import { grow, wholeRect, type Rect } from '../../src-core/field/rect';
import type { Surface } from '../../src-core/field/surface';
import { tilesUnder } from '../../src-core/field/tiles';
import { CURVATURE_SIDE } from '../../src-core/materials/curvature';
import { lerp } from '../../src-core/maths';
import type { Source } from './format';
import { pacer, partOf, type Task } from './task';
import { withWorkers, workerCount } from './threads';

/** How long to work alone before judging the pace. The first tiles also pay for compiling. */
const TRIAL_MILLISECONDS = 100;
/** Less work than this is done before workers would have started and warmed up. */
const WORTH_WORKERS_MILLISECONDS = 600;

export function isWorthWorkers(elapsed: number, share: number): boolean {
  return elapsed > TRIAL_MILLISECONDS && (elapsed / share) * (1 - share) > WORTH_WORKERS_MILLISECONDS;
}

/** The tiles under `rect`, with pauses between them in which the task can be stopped. The rest stay empty. */
async function evaluateTiles(terrain: Terrain, task: Task, rect = wholeRect(terrain.grid)): Promise<Surface> {
  const { grid } = terrain;
  const threads = task.threads && workerCount(task.threads) > 1 ? task.threads : undefined;
  const evaluator = new Evaluator();
  const top = evaluator.stage(terrain);
  const pace = pacer(task);
  const due = tilesUnder(grid, rect);
  const tiles = new Map<number, Float32Array>();
  const started = performance.now();
  for (const [done, tile] of due.entries()) {
    const share = done / due.length;
    await pace(share);
    const step = top.step(tile);
    const wantsWorkers =
      threads?.count !== undefined || (done > 0 && isWorthWorkers(performance.now() - started, share));
    if (threads && wantsWorkers && !evaluator.isQuick(step)) {
      const rest = due.slice(done);
      const steps = rest.map((next) => top.step(next));
      const paceRest = (shareOfRest: number): Promise<void> => pace(lerp(share, 1, shareOfRest));
      const values = await withWorkers(threads, (runner) => computeInParallel(evaluator, steps, runner, paceRest));
      for (const [i, next] of rest.entries()) tiles.set(next, values[i]);
      break;
    }
    tiles.set(tile, evaluator.values(step));
  }
  return { grid, heights: buildField(grid, (_rect, tile) => tiles.get(tile)) };
}

/** Works out every erosion that is not frozen, and gives the terrain with the outcomes in its layers. */
function simulated(terrain: Terrain, task: Task): Promise<Terrain> {
  const due = terrain.layers.filter(needsSimulating);
  return simulateAll(terrain, async (index, beneath) => {
    const layer = terrain.layers[index];
    const part = partOf(task, due.indexOf(layer) / due.length, (due.indexOf(layer) + 1) / due.length);
    const pace = pacer(partOf(part, 0.05, 1));
    const steps = runSimulation({ ...layer, input: await evaluateTiles(beneath, partOf(part, 0, 0.05)) });
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) return step.value;
      await pace(step.value.share);
    }
  });
}

interface Scope {
  /** The samples that will be written, if not all. */
  readonly only?: Rect;
  /** Gives an overview that is the same whatever `only` is. */
  readonly withOverview?: boolean;
}

/** A terrain's heights, and the outcomes that they were made with. */
export async function evaluateSource(given: Terrain, task: Task, { only, withOverview }: Scope = {}): Promise<Source> {
  const { grid } = given;
  const split = given.layers.some(needsSimulating) ? 0.7 : 0;
  const terrain = await simulated(given, partOf(task, 0, split));
  const rest = partOf(task, split, 1);
  const coarse = { ...terrain, grid: gridWithin(grid, CURVATURE_SIDE) };
  const overview = withOverview ? await evaluateTiles(coarse, partOf(rest, 0, 0.1)) : undefined;
  if (overview?.grid === grid) return { terrain, whole: overview, overview };
  // Slopes at a tile's edge are taken from the samples beyond it.
  const whole = await evaluateTiles(terrain, partOf(rest, overview ? 0.1 : 0, 1), only && grow(only, 1, 1, grid));
  return { terrain, whole, overview: overview ?? whole };
}

export async function evaluate(terrain: Terrain, task: Task): Promise<Surface> {
  return (await evaluateSource(terrain, task)).whole;
}
