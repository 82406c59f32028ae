import type { Grid } from '../field/grid';
import type { Patch, Rect } from '../field/rect';
import { kindOf, maskKindOf } from '../layers/kinds';
import type { Params } from '../layers/params';

/** One tile of a slow layer or mask, as plain data that any thread can work on. */
export interface Job {
  readonly role: 'layer' | 'mask';
  readonly kind: string;
  readonly params: Params;
  readonly grid: Grid;
  readonly rect: Rect;
  readonly beneath: readonly Patch[];
}

/** Runs jobs somewhere else. It rejects with a KnollError where `runJob` throws one. */
export interface JobRunner {
  /** How many jobs keep it busy. */
  readonly concurrency: number;
  run(job: Job): Promise<Float32Array>;
}

export function runJob(job: Job): Float32Array {
  const operator = job.role === 'layer' ? kindOf(job) : maskKindOf(job);
  return operator.evaluate({ params: job.params, fields: {} }, job.grid, job.rect, job.beneath);
}
