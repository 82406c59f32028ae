import { emptyField, type Field } from '../field/field';
import { sameGrid, type Grid } from '../field/grid';
import { tileCount } from '../field/tiles';
import type { Evaluator } from './evaluator';
import type { Stage, Step } from './stage';

/** The steps that bring a field up to date, and the tile that each one gives. */
export interface Update {
  readonly grid: Grid;
  readonly tiles: readonly number[];
  readonly steps: readonly Step[];
}

/** The whole of a stage that keeps changing. Only its stale tiles are redone, however little the cache holds. */
export class LiveField {
  private latest?: { grid: Grid; field: Field; stepIds: number[] };

  constructor(private readonly evaluator: Evaluator) {}

  /** With `suspects`, all other tiles are taken to be up to date. */
  plan(grid: Grid, stage: Stage, suspects?: Iterable<number>): Update {
    const stepIds = this.latest && sameGrid(this.latest.grid, grid) ? this.latest.stepIds : [];
    const tiles = [...(suspects ?? Array.from({ length: tileCount(grid) }).keys())].filter(
      (tile) => stage.step(tile).id !== stepIds[tile],
    );
    return { grid, tiles, steps: tiles.map((tile) => stage.step(tile)) };
  }

  /** Takes the values of the steps of the last plan. The field is the same object as before if there were none. */
  apply({ grid, tiles, steps }: Update, values: readonly Float32Array[]): Field {
    if (this.latest && !sameGrid(this.latest.grid, grid)) this.clear();
    const { field, stepIds } = this.latest ?? { field: emptyField(grid), stepIds: [] as number[] };
    if (tiles.length === 0) return field;
    const updated = [...field.tiles];
    for (const [i, tile] of tiles.entries()) {
      this.evaluator.release(stepIds[tile]);
      this.evaluator.hold(steps[i].id, values[i]);
      [stepIds[tile], updated[tile]] = [steps[i].id, values[i]];
    }
    this.latest = { grid, field: { ...field, tiles: updated }, stepIds };
    return this.latest.field;
  }

  clear(): void {
    for (const id of this.latest?.stepIds ?? []) this.evaluator.release(id);
    this.latest = undefined;
  }
}
