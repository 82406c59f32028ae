#!/usr/bin/env node
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { run } from './program';

// This file is built to out/main/knoll.js.
process.exitCode = await run(process.argv.slice(2), {
  packageRoot: fileURLToPath(new URL('../..', import.meta.url)),
  threads: { script: pathToFileURL(join(import.meta.dirname, 'job-worker.js')) },
  stdout: process.stdout,
  stderr: process.stderr,
});
