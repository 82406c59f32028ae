import { app, type Event } from 'electron';

/** Puts off quitting until `work` ends, so that closing the window does not cut a file short. */
export async function beforeQuitting<Result>(work: Promise<Result>): Promise<Result> {
  let wantsToQuit = false;
  const hold = (event: Event): void => {
    event.preventDefault();
    wantsToQuit = true;
  };
  app.on('will-quit', hold);
  try {
    return await work;
  } finally {
    app.off('will-quit', hold);
    if (wantsToQuit) setImmediate(() => app.quit());
  }
}
