import { defineConfig } from 'vite';
import { assemblyScript } from '../scripts/assemblyscript.ts';

// Bundled as the app is, so that the code that is measured is the code that runs.
export default defineConfig({
  plugins: [assemblyScript()],
  logLevel: 'warn',
  build: {
    ssr: true,
    // As deep as e2e/support, which finds the app from its own place.
    outDir: 'node_modules/.bench',
    rolldownOptions: {
      input: { run: 'bench/run.ts', 'peer-app': 'bench/window/peer/app.ts' },
      output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
    },
  },
});
