import type { Task } from '../formats/task';

export interface Output {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** Where the command runs. */
export interface Host {
  readonly packageRoot: string;
  readonly stdout: Output;
  readonly stderr: Output;
}

const CLEAR_LINE = '\r\x1b[K';
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The user stopped the command. */
export class Stopped extends Error {
  constructor(readonly signal: NodeJS.Signals) {
    super('Stopped');
  }
}

/** Runs work that Ctrl+C stops tidily, and shows its progress on a terminal. */
export async function withTask<T>(label: string, { stderr }: Host, work: (task: Task) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const stop = (signal: NodeJS.Signals): void => controller.abort(new Stopped(signal));
  let shown = -1;
  const onProgress = (share: number): void => {
    const percent = Math.floor(share * 100);
    if (stderr.isTTY && percent !== shown) stderr.write(`${CLEAR_LINE}${label} ${(shown = percent)} %`);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  try {
    return await work({ signal: controller.signal, onProgress });
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    if (shown >= 0) stderr.write(CLEAR_LINE);
  }
}

export function warn({ stderr }: Host, warnings: readonly string[]): void {
  for (const warning of warnings) stderr.write(`warning: ${warning}\n`);
}
