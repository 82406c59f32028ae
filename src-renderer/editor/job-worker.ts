import type { Job } from '../../src-core/evaluate/job';
import { answerJob } from '../../src-core/evaluate/pool';

self.onmessage = ({ data }: MessageEvent<Job>): void => {
  const reply = answerJob(data);
  self.postMessage(reply, { transfer: 'values' in reply ? [reply.values.buffer] : [] });
};
