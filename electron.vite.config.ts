import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      rolldownOptions: {
        input: { app: 'src-main/app.ts', 'file-worker': 'src-main/files/worker.ts', knoll: 'src-main/cli/knoll.ts' },
      },
    },
  },
  preload: {
    // A sandboxed preload script must be CommonJS.
    build: {
      rolldownOptions: { input: 'src-main/preload.ts', output: { format: 'cjs', entryFileNames: 'preload.cjs' } },
    },
  },
  renderer: {
    root: 'src-renderer',
    worker: { format: 'es' },
    build: {
      minify: true,
      chunkSizeWarningLimit: 2000,
      assetsInlineLimit: 0,
      rolldownOptions: { input: 'src-renderer/index.html' },
    },
  },
});
