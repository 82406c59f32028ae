import { signal } from '@preact/signals';
import { Cancelled } from './bridge';

export interface Task {
  readonly label: string;
  /** From 0 to 1. */
  readonly share: number;
  cancel(): void;
}

/** The long work that the status bar shows. */
export const task = signal<Task | undefined>(undefined);

let queue: Promise<unknown> = Promise.resolve();

export function reportProgress(share: number): void {
  const running = task.peek();
  if (running) task.value = { ...running, share };
}

/** Runs long work after all that was asked for before it, with progress and Cancel. */
export function runTask<T>(label: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const result = queue.then(async () => {
    const controller = new AbortController();
    task.value = { label, share: 0, cancel: () => controller.abort(new Cancelled()) };
    try {
      return await work(controller.signal);
    } finally {
      task.value = undefined;
    }
  });
  queue = result.catch(() => {});
  return result;
}
