import type { ReadOptions, ReadReport, WriteOptions, WriteReport } from '../../src-core/contract/files';
import type { Packed } from '../../src-core/document/pack';

export interface ReadJob {
  readonly path: string;
  readonly options: ReadOptions;
}

export interface ReadResult extends Packed {
  readonly report: ReadReport;
}

export interface WriteJob {
  readonly path: string;
  readonly manifest: unknown;
  readonly tiles: Packed['tiles'];
  readonly options: WriteOptions;
}

export type CountJob = Omit<WriteJob, 'path'>;

export type ToWorker =
  | { read: ReadJob }
  | { write: WriteJob }
  | { count: CountJob }
  | { cancel: true }
  | { proceed: true };
export type FromWorker =
  | { progress: number }
  /** The files that an export is about to write. It waits for `proceed` or `cancel`. */
  | { planned: readonly string[] }
  | { value: ReadResult | WriteReport | number }
  | { error: string }
  | { cancelled: true };

export class Cancelled extends Error {}

/** The memory to hand over with `tiles`, each buffer once. */
export function buffersOf(tiles: Packed['tiles']): ArrayBuffer[] {
  return [...new Set(tiles.map((tile) => tile.buffer as ArrayBuffer))];
}
