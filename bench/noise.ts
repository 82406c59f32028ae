import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Benchmark, Result } from './measure';

/**
 * Both sides run in a process of their own. New tiles set off collections, and here each would also have to go through
 * the engines that other benchmarks load, which takes longer than the noise.
 */
export const noise: Benchmark = () =>
  JSON.parse(
    execFileSync(process.execPath, [join(import.meta.dirname, 'noise-alone.mjs')], { encoding: 'utf8' }),
  ) as Result[];
