import { buildField, type Field } from '../field/field';
import type { Grid } from '../field/grid';
import { newPatch, type Patch } from '../field/rect';
import { tileCount } from '../field/tiles';
import type { Evaluator } from './evaluator';
import type { JobRunner } from './job';
import type { Stage, Step } from './stage';

/** Gets the share that is done, and the latest tile. It may wait, to let other work through, or throw, to give up. */
export type AfterTile = (share: number, tile: Patch) => void | Promise<void>;

/** The values of some steps, with slow layers run by `runner`. */
export async function computeInParallel(
  evaluator: Evaluator,
  steps: readonly Step[],
  runner: JobRunner,
  afterTile: AfterTile = () => {},
): Promise<Float32Array[]> {
  const values: Float32Array[] = [];
  let next = 0;
  let done = 0;
  const work = async (): Promise<void> => {
    try {
      while (next < steps.length) {
        const index = next++;
        values[index] = await evaluator.valuesLater(steps[index], runner);
        await afterTile(++done / steps.length, newPatch(steps[index].rect, values[index]));
      }
    } finally {
      next = steps.length;
    }
  };
  await Promise.all(Array.from({ length: runner.concurrency }, work));
  return values;
}

/** Every tile of a stage. */
export async function evaluateInParallel(
  evaluator: Evaluator,
  stage: Stage,
  grid: Grid,
  runner: JobRunner,
  afterTile?: AfterTile,
): Promise<Field> {
  const steps = Array.from({ length: tileCount(grid) }, (_, tile) => stage.step(tile));
  const tiles = await computeInParallel(evaluator, steps, runner, afterTile);
  return buildField(grid, (_rect, tile) => tiles[tile]);
}
