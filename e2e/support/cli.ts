import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
export const KNOLL_COMMAND = join(ROOT, 'out/main/knoll.js');

/** The program and arguments that run `knoll`: a copy that scripts/test-install.mjs installed, or else the checkout's. */
export function commandLine(...args: string[]): [string, string[]] {
  const installed = process.env.KNOLL_INSTALLED_COMMAND;
  return installed ? [installed, args] : [process.execPath, [KNOLL_COMMAND, ...args]];
}

/** Runs the built `knoll` command and returns what it printed. Throws if it fails. */
export function runCli(...args: string[]): string {
  return execFileSync(...commandLine(...args), { encoding: 'utf8', stdio: 'pipe' });
}

/** CSV or TSV, as `heights[row][column]`. */
export function parseMatrix(text: string): number[][] {
  const lines = text.trim().split(/\r?\n/);
  return lines.filter((line) => !line.startsWith('#')).map((line) => line.split(/[,\t]/).map(Number));
}

/** The heights in any file that Knoll reads, as `heights[row][column]`. */
export function readHeights(path: string, ...convertOptions: string[]): number[][] {
  const folder = mkdtempSync(join(tmpdir(), 'knoll-heights-'));
  try {
    const matrix = join(folder, 'heights.csv');
    runCli('convert', path, matrix, ...convertOptions);
    return parseMatrix(readFileSync(matrix, 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
