import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from 'playwright/test';
import { Editor } from './editor';
import { Knoll } from './knoll';

export { expect };
export { runCli } from './cli';

/** Gives each test a `knoll` that is not started yet, so that the test can make its files first. */
export const test = base.extend<{ knoll: Knoll; editor: Editor }>({
  editor: ({ knoll }, use) => use(new Editor(knoll)),
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads the fixtures that this needs from the pattern.
  knoll: async ({}, use, info) => {
    const home = mkdtempSync(join(tmpdir(), 'knoll-test-'));
    const knoll = new Knoll(home);
    await use(knoll);
    try {
      if (knoll.isRunning && info.status !== info.expectedStatus) {
        await knoll.page.screenshot({ path: info.outputPath('failure.png'), timeout: 10_000 });
      }
      const dialogs = knoll.isRunning ? await knoll.dialogs() : [];
      const unexpected = dialogs.filter(({ expected }) => !expected);
      expect(unexpected, 'dialogs that the test had no answer for').toEqual([]);
    } finally {
      await knoll.stop();
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    }
    expect(knoll.errors, 'page errors and console errors').toEqual([]);
  },
});
