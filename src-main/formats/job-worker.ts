import { parentPort } from 'node:worker_threads';
import type { Job } from '../../src-core/evaluate/job';
import { answerJob } from '../../src-core/evaluate/pool';

parentPort!.on('message', (job: Job) => {
  const reply = answerJob(job);
  parentPort!.postMessage(reply, 'values' in reply ? [reply.values.buffer as ArrayBuffer] : []);
});
