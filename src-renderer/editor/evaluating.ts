import type { Terrain } from '../../src-core/document/terrain';
import { Evaluator } from '../../src-core/evaluate/evaluator';
import { evaluateInParallel } from '../../src-core/evaluate/parallel';
import type { Field } from '../../src-core/field/field';
import { reportProgress, runTask } from './busy';
import { breathe, workers } from './workers';

/** The land after the first `count` layers of any terrain, with progress and Cancel in the status bar. */
export function evaluateAsTask(label: string, terrain: Terrain, count?: number): Promise<Field> {
  const evaluator = new Evaluator();
  return runTask(label, (signal) =>
    evaluateInParallel(evaluator, evaluator.stage(terrain, count), terrain.grid, workers, (share) => {
      signal.throwIfAborted();
      reportProgress(share);
      return breathe();
    }),
  );
}
