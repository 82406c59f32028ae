import { buildField, type Field } from '../field/field';
import type { Grid } from '../field/grid';
import { tileCount } from '../field/tiles';
import type { Evaluator } from './evaluator';
import type { JobRunner } from './job';
import type { Stage } from './stage';

/**
 * Every tile of a stage, with slow layers run by `runner`. `afterTile` gets the share that is done.
 * It may wait, to let other work through, or throw, to give up.
 */
export async function evaluateInParallel(
  evaluator: Evaluator,
  stage: Stage,
  grid: Grid,
  runner: JobRunner,
  afterTile: (share: number) => void | Promise<void> = () => {},
): Promise<Field> {
  const count = tileCount(grid);
  const tiles: Float32Array[] = [];
  let next = 0;
  let done = 0;
  const work = async (): Promise<void> => {
    try {
      while (next < count) {
        const tile = next++;
        tiles[tile] = await evaluator.valuesLater(stage.step(tile), runner);
        await afterTile(++done / count);
      }
    } finally {
      next = count;
    }
  };
  await Promise.all(Array.from({ length: runner.concurrency }, work));
  return buildField(grid, (_rect, tile) => tiles[tile]);
}
