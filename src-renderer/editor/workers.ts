import { JobPool, type JobReply } from '../../src-core/evaluate/pool';
import { clamp } from '../../src-core/maths';

export const workers = new JobPool(clamp(navigator.hardwareConcurrency - 1, 2, 8), (onReply, onCrash) => {
  const worker = new Worker(new URL('./job-worker.ts', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<JobReply>) => onReply(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onCrash(event.message);
  };
  return { post: (job) => worker.postMessage(job), stop: () => worker.terminate() };
});

let lastPause = 0;

/** Lets input and drawing through, if this thread has been working for a while. */
export async function breathe(): Promise<void> {
  if (performance.now() - lastPause < 10) return;
  await new Promise((resolve) => setTimeout(resolve));
  lastPause = performance.now();
}
