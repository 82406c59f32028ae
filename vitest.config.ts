import { defineConfig } from 'vitest/config';
import { assemblyScript } from './scripts/assemblyscript.ts';

export default defineConfig({
  plugins: [assemblyScript()],
  test: { include: ['src-*/**/*.test.ts'], setupFiles: ['scripts/seed-properties.mjs'], testTimeout: 60_000 },
});
