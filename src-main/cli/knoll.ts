#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { run } from './program';

// This file is built to out/main/knoll.js.
process.exitCode = await run(process.argv.slice(2), {
  packageRoot: fileURLToPath(new URL('../..', import.meta.url)),
  stdout: process.stdout,
  stderr: process.stderr,
});
