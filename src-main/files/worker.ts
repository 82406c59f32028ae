import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parentPort } from 'node:worker_threads';
import { pack, unpack } from '../../src-core/document/pack';
import { messageOf } from '../../src-core/errors';
import { readTerrain } from '../formats/read';
import type { Task } from '../formats/task';
import { countExportTriangles, writeTerrain } from '../formats/write';
import { buffersOf, type FromWorker, type ToWorker } from './job';

const stop = new AbortController();
let lastPercent = -1;
/** Wakes an export that waits for leave to write. */
let resume: (() => void) | undefined;

function post(message: FromWorker, transfer: ArrayBuffer[] = []): void {
  parentPort!.postMessage(message, transfer);
}

const task: Task = {
  signal: stop.signal,
  threads: { script: pathToFileURL(join(import.meta.dirname, 'job-worker.js')) },
  beforeWriting: async (planned) => {
    stop.signal.throwIfAborted();
    await new Promise<void>((resolve) => {
      resume = resolve;
      post({ planned });
    });
    stop.signal.throwIfAborted();
  },
  onProgress: (done) => {
    const percent = Math.floor(done * 100);
    if (percent !== lastPercent) post({ progress: done });
    lastPercent = percent;
  },
};

async function handle(message: ToWorker): Promise<void> {
  if ('cancel' in message) {
    stop.abort();
    resume?.();
  } else if ('proceed' in message) {
    resume?.();
  } else if ('read' in message) {
    const { terrain, report } = await readTerrain(message.read.path, message.read.options, task);
    const packed = pack(terrain);
    post({ value: { ...packed, report } }, buffersOf(packed.tiles));
  } else if ('count' in message) {
    post({ value: await countExportTriangles(unpack(message.count), message.count.options, task) });
  } else {
    post({ value: await writeTerrain(message.write.path, unpack(message.write), message.write.options, task) });
  }
}

parentPort!.on('message', (message: ToWorker) => {
  handle(message).catch((error: unknown) =>
    post(stop.signal.aborted ? { cancelled: true } : { error: messageOf(error) }),
  );
});
