import type { Terrain } from '../../src-core/document/terrain';
import { Evaluator } from '../../src-core/evaluate/evaluator';
import { buildField } from '../../src-core/field/field';
import type { Surface } from '../../src-core/field/surface';
import { tileCount } from '../../src-core/field/tiles';
import { pacer, type Task } from './task';

/** All of a terrain's heights, with pauses between tiles in which the task can be stopped. */
export async function evaluate(terrain: Terrain, task: Task): Promise<Surface> {
  const { grid } = terrain;
  const evaluator = new Evaluator();
  const top = evaluator.stage(terrain);
  const pace = pacer(task);
  const count = tileCount(grid);
  const tiles: Float32Array[] = [];
  for (let tile = 0; tile < count; tile++) {
    await pace(tile / count);
    tiles.push(evaluator.values(top.step(tile)));
  }
  return { grid, heights: buildField(grid, (_rect, tile) => tiles[tile]) };
}
