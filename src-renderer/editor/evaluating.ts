import type { Terrain } from '../../src-core/document/terrain';
import { Evaluator } from '../../src-core/evaluate/evaluator';
import { evaluateInParallel } from '../../src-core/evaluate/parallel';
import { simulateAll } from '../../src-core/evaluate/simulate';
import type { Field } from '../../src-core/field/field';
import { prepareRanges } from '../../src-core/field/range';
import { newPatch } from '../../src-core/field/rect';
import { tileRect } from '../../src-core/field/tiles';
import { reportProgress, runTask } from './busy';
import { simulate } from './outcomes';
import { breathe, workers } from './workers';

/** The land after the first `count` layers of any terrain, with progress and Cancel in the status bar. */
export function evaluateAsTask(label: string, terrain: Terrain, count?: number): Promise<Field> {
  const part = { ...terrain, layers: terrain.layers.slice(0, count) };
  return runTask(label, async (signal) => {
    const eroded = await simulateAll(part, (index, input) => simulate(part, index, input, signal, reportProgress));
    const evaluator = new Evaluator();
    return evaluateInParallel(evaluator, evaluator.stage(eroded), part.grid, workers, (share) => {
      signal.throwIfAborted();
      reportProgress(share);
      return breathe();
    });
  });
}

/** Afterwards the field's range can be asked for without holding up the window. */
export async function prepareRangesOf(field: Field): Promise<void> {
  for (const [index, tile] of field.tiles.entries()) {
    if (tile) prepareRanges(newPatch(tileRect(field, index), tile));
    await breathe();
  }
}
