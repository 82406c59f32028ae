import { defineConfig } from 'playwright/test';

export default defineConfig({
  testDir: 'e2e',
  // The tests share one screen and one keyboard focus.
  workers: 1,
  forbidOnly: true,
  timeout: 300_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
});
