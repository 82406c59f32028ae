import type { Terrain } from '../../src-core/document/terrain';
import { Evaluator } from '../../src-core/evaluate/evaluator';
import { evaluateInParallel } from '../../src-core/evaluate/parallel';
import { needsSimulating, runSimulation, simulateAll } from '../../src-core/evaluate/simulate';
import { buildField } from '../../src-core/field/field';
import type { Surface } from '../../src-core/field/surface';
import { tileCount } from '../../src-core/field/tiles';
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

/** With pauses between tiles in which the task can be stopped. */
async function evaluateTiles(terrain: Terrain, task: Task): Promise<Surface> {
  const { grid } = terrain;
  const threads = task.threads && workerCount(task.threads) > 1 ? task.threads : undefined;
  const evaluator = new Evaluator();
  const top = evaluator.stage(terrain);
  const pace = pacer(task);
  const count = tileCount(grid);
  const tiles: Float32Array[] = [];
  const started = performance.now();
  for (let tile = 0; tile < count; tile++) {
    const share = tile / count;
    await pace(share);
    const step = top.step(tile);
    const wantsWorkers =
      threads?.count !== undefined || (tile > 0 && isWorthWorkers(performance.now() - started, share));
    if (threads && wantsWorkers && !evaluator.isQuick(step)) {
      // The tiles so far come from the evaluator's cache.
      const heights = await withWorkers(threads, (runner) =>
        evaluateInParallel(evaluator, top, grid, runner, pacer(partOf(task, share, 1))),
      );
      return { grid, heights };
    }
    tiles.push(evaluator.values(step));
  }
  return { grid, heights: buildField(grid, (_rect, tile) => tiles[tile]) };
}

/** Works out every erosion that is not frozen, and gives the terrain with the outcomes in its layers. */
export function simulated(terrain: Terrain, task: Task): Promise<Terrain> {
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

/** All of a terrain's heights, and the outcomes that they were made with. */
export async function evaluateSource(given: Terrain, task: Task): Promise<Source> {
  const split = given.layers.some(needsSimulating) ? 0.7 : 0;
  const terrain = await simulated(given, partOf(task, 0, split));
  return { terrain, whole: await evaluateTiles(terrain, partOf(task, split, 1)) };
}

export async function evaluate(terrain: Terrain, task: Task): Promise<Surface> {
  return (await evaluateSource(terrain, task)).whole;
}
