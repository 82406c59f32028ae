import { spawnSync } from 'node:child_process';

/** Runs a program and returns what it printed. That is shown only if it fails. */
export function run(command, args, options = {}) {
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
  if (status === 0) return stdout;
  throw new Error(
    `\`${[command, ...args].join(' ')}\` failed. ${error?.message ?? ''}\n${stdout ?? ''}${stderr ?? ''}`,
  );
}

export function hasCommand(name) {
  return spawnSync('sh', ['-c', 'command -v "$0"', name]).status === 0;
}

export const isRoot = process.getuid?.() === 0;
