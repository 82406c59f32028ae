/** One line of the table. */
export interface Result {
  readonly work: string;
  readonly ours: string;
  readonly peer: string;
  readonly ratio: string;
  readonly target: string;
  readonly met: boolean;
}

export type Benchmark = () => Result[] | Promise<Result[]>;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median milliseconds of `runs` runs, after `warmUps` that are not counted. */
export async function medianTime(work: (run: number) => unknown, runs: number, warmUps = 1): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < warmUps + runs; run++) {
    const start = performance.now();
    await work(run);
    if (run >= warmUps) times.push(performance.now() - start);
  }
  return median(times);
}

export function duration(milliseconds: number): string {
  return milliseconds < 1000
    ? `${Number(milliseconds.toPrecision(3))} ms`
    : `${Number((milliseconds / 1000).toPrecision(3))} s`;
}

/** A result whose target is to be some number of times faster than a peer. */
export function timesFaster(work: string, ours: number, peerName: string, peer: number, target: number): Result {
  const ratio = peer / ours;
  return {
    work,
    ours: duration(ours),
    peer: `${peerName}: ${duration(peer)}`,
    ratio: `${Number(ratio.toPrecision(3))}× faster`,
    target: `${target}×`,
    met: ratio >= target,
  };
}

/** A result whose target is to take no more than some number of times as long as a peer. */
export function timesAsLong(work: string, ours: number, peerName: string, peer: number, most: number): Result {
  return {
    ...timesFaster(work, ours, peerName, peer, 0),
    ratio: `${(ours / peer).toFixed(2)}× the time`,
    target: `at most ${most}×`,
    met: ours <= most * peer,
  };
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}
