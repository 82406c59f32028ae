import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { KnollError, messageOf } from '../../src-core/errors';
import { checkIsFile, fileError } from '../formats/failure';

/** The editor's exit code when it finds no WebGL and has another renderer to try. */
const NO_WEBGL = 75;

/** Outside Electron, its package is the path of its binary. */
function electronPath(): string {
  try {
    return createRequire(import.meta.url)('electron') as string;
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new KnollError(`Electron is not installed (${cause}). Run "npm start" in Knoll's folder to install it.`);
  }
}

async function runOnce(binary: string, args: readonly string[]): Promise<number> {
  // Terminals inside other Electron apps set this, and it would make the editor a plain Node.
  const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
  const child = spawn(binary, args, { stdio: 'inherit', env: { ...env, KNOLL_COMMAND: '1' } });
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  process.on('SIGINT', forward).on('SIGTERM', forward);
  try {
    const [code] = (await once(child, 'exit')) as [number | null];
    return code ?? 1;
  } catch (error) {
    throw new KnollError(
      `Electron did not start (${messageOf(error)}). Run "npm start" in Knoll's folder to repair it.`,
    );
  } finally {
    process.off('SIGINT', forward).off('SIGTERM', forward);
  }
}

/** Runs the editor until it closes, trying each software renderer in turn if it finds no WebGL. */
export async function launch(binary: string, packageRoot: string, file?: string): Promise<number> {
  // Chromium's sandbox refuses to run as root.
  const args = [packageRoot, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...(file ? [resolve(file)] : [])];
  let code = await runOnce(binary, args);
  // With the last renderer the editor stays open, and says in its window that WebGL is missing.
  for (let level = 1; code === NO_WEBGL; level++) code = await runOnce(binary, [...args, `--software-gl=${level}`]);
  return code;
}

export async function openEditor(packageRoot: string, file?: string): Promise<number> {
  if (file !== undefined) {
    await stat(file)
      .then(checkIsFile)
      .catch((error: unknown) => Promise.reject(fileError('read', file, error)));
  }
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new KnollError(
      'The editor needs a display. Without one, use "knoll info", "knoll convert" and "knoll build".',
    );
  }
  return launch(electronPath(), packageRoot, file);
}
