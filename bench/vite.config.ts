import { defineConfig } from 'vite';
import { assemblyScript } from '../scripts/assemblyscript.ts';

// Bundled as the app is, so that the code that is measured is the code that runs.
export default defineConfig({
  plugins: [assemblyScript()],
  logLevel: 'warn',
  build: {
    ssr: 'bench/run.ts',
    outDir: 'node_modules/.cache/bench',
    rolldownOptions: { output: { entryFileNames: '[name].mjs' } },
  },
});
