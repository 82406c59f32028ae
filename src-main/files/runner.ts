import { basename, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { WriteReport } from '../../src-core/contract/files';
import { KnollError, messageOf } from '../../src-core/errors';
import {
  buffersOf,
  Cancelled,
  type CountJob,
  type FromWorker,
  type ReadJob,
  type ReadResult,
  type ToWorker,
  type WriteJob,
} from './job';

/** Decides whether an export may write these files. */
type Approve = (paths: readonly string[]) => Promise<boolean>;

/** Reads and writes files one at a time, each in a thread of its own, whose memory is freed when it ends. */
export class JobRunner {
  private cancelRunning: (() => void) | undefined;

  constructor(private readonly onProgress: (done: number) => void) {}

  read(job: ReadJob): Promise<ReadResult> {
    return this.run({ read: job }, job.path, []);
  }

  /** Takes the job's tiles away from the caller. */
  write(job: WriteJob, approve: Approve): Promise<WriteReport> {
    return this.run({ write: job }, job.path, buffersOf(job.tiles), approve);
  }

  count(job: CountJob): Promise<number> {
    return this.run({ count: job }, 'the mesh', buffersOf(job.tiles));
  }

  cancel(): void {
    this.cancelRunning?.();
  }

  private async run<Result>(job: ToWorker, path: string, transfer: ArrayBuffer[], approve?: Approve): Promise<Result> {
    if (this.cancelRunning) throw new KnollError(`${basename(path)}: another file is still being read or written`);
    // geotiff loads web-worker, which throws in a thread that has no workerData.
    const worker = new Worker(join(import.meta.dirname, 'file-worker.js'), { workerData: {} });
    try {
      return await new Promise<Result>((resolve, reject) => {
        // A read or a count can be dropped at any point. A write has to remove its temporary file, or may already be done.
        this.cancelRunning = () =>
          'write' in job ? worker.postMessage({ cancel: true } satisfies ToWorker) : reject(new Cancelled());
        // The renderer is told the names of files, and never their folders.
        const fail = (cause: string): void => reject(new KnollError(cause.replaceAll(path, () => basename(path))));
        const answer = (approved: boolean): void =>
          worker.postMessage((approved ? { proceed: true } : { cancel: true }) satisfies ToWorker);
        worker.on('message', (message: FromWorker) => {
          if ('progress' in message) this.onProgress(message.progress);
          else if ('planned' in message) approve?.(message.planned).then(answer, reject);
          else if ('value' in message) resolve(message.value as Result);
          else if ('error' in message) fail(message.error);
          else reject(new Cancelled());
        });
        worker.on('error', (error) => fail(`${path}: ${messageOf(error)}`));
        worker.on('exit', () => fail(`${path}: the work stopped before it was done`));
        worker.postMessage(job, transfer);
      });
    } finally {
      this.cancelRunning = undefined;
      void worker.terminate();
    }
  }
}
