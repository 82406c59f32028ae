import { messageOf } from '../../src-core/errors';
import { runSimulation, type Outcome, type SimulationJob } from '../../src-core/evaluate/simulate';

export type SimulationReply = { share: number; soFar: Outcome } | { outcome: Outcome } | { error: string };

/** Milliseconds between pictures of the work so far. Each costs the window a frame. */
const REPORT_INTERVAL = 500;

function reply(message: SimulationReply): void {
  self.postMessage(message);
}

self.onmessage = ({ data }: MessageEvent<SimulationJob>): void => {
  try {
    const steps = runSimulation(data);
    let reported = performance.now();
    let step = steps.next();
    for (; !step.done; step = steps.next()) {
      if (performance.now() - reported < REPORT_INTERVAL) continue;
      reply({ share: step.value.share, soFar: step.value.soFar() });
      reported = performance.now();
    }
    reply({ outcome: step.value });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
};
