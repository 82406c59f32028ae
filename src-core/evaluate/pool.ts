import { KnollError, messageOf } from '../errors';
import { runJob, type Job, type JobRunner } from './job';

export type JobReply = { values: Float32Array } | { error: string; expected: boolean };

/** One worker, as the platform provides it. */
export interface JobWorker {
  post(job: Job): void;
  stop(): void;
}
export type SpawnWorker = (onReply: (reply: JobReply) => void, onCrash: (cause: string) => void) => JobWorker;

/** The worker's side. The values of a reply are its own, so their buffer may be transferred. */
export function answerJob(job: Job): JobReply {
  try {
    return { values: runJob(job) };
  } catch (error) {
    return { error: messageOf(error), expected: error instanceof KnollError };
  }
}

interface Waiting {
  readonly job: Job;
  readonly settle: (reply: JobReply) => void;
  retried?: boolean;
}

interface Seat {
  readonly worker: JobWorker;
  readonly waiting: Waiting[];
}

/** Spreads jobs over workers, which start when they are first needed. A crashed worker's jobs are tried once more. */
export class JobPool implements JobRunner {
  readonly concurrency: number;
  private seats: Seat[] = [];

  constructor(
    private readonly size: number,
    private readonly spawn: SpawnWorker,
  ) {
    // A second job in each worker's queue hides the time that messages take.
    this.concurrency = 2 * size;
  }

  run(job: Job): Promise<Float32Array> {
    return new Promise((resolve, reject) => {
      const settle = (reply: JobReply): void =>
        'values' in reply ? resolve(reply.values) : reject(new (reply.expected ? KnollError : Error)(reply.error));
      this.assign({ job, settle });
    });
  }

  stop(): void {
    for (const seat of this.seats.splice(0)) seat.worker.stop();
  }

  private assign(waiting: Waiting): void {
    const [freest] = this.seats.toSorted((a, b) => a.waiting.length - b.waiting.length);
    const seat = this.seats.length < this.size && freest?.waiting.length !== 0 ? this.addSeat() : freest;
    seat.waiting.push(waiting);
    seat.worker.post(waiting.job);
  }

  private addSeat(): Seat {
    const waiting: Waiting[] = [];
    const worker = this.spawn(
      (reply) => waiting.shift()?.settle(reply),
      (cause) => {
        this.seats = this.seats.filter((seat) => seat.worker !== worker);
        worker.stop();
        for (const lost of waiting.splice(0)) {
          if (lost.retried) lost.settle({ error: `a worker crashed: ${cause}`, expected: true });
          else this.assign({ ...lost, retried: true });
        }
      },
    );
    const seat = { worker, waiting };
    this.seats.push(seat);
    return seat;
  }
}
