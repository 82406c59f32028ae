import { randomUUID } from 'node:crypto';
import { access, constants, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { checkIsFile, codeOf } from './failure';
import type { Chunks } from './format';

/** The file that a write to `path` replaces, through any link, with its permissions. */
async function existingFile(path: string): Promise<{ path: string; mode: number } | undefined> {
  try {
    const stats = await stat(path);
    checkIsFile(stats);
    // A rename would replace even a read-only file.
    await access(path, constants.W_OK);
    return { path: await realpath(path), mode: stats.mode };
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** Writes a whole file or nothing. After a failure or an abort, what was at `path` is still there. */
export async function writeAtomically(path: string, chunks: Chunks, signal?: AbortSignal): Promise<void> {
  const existing = await existingFile(path);
  const target = existing?.path ?? path;
  const temporary = join(dirname(target), `.knoll-${randomUUID()}.tmp`);
  const file = await open(temporary, 'wx');
  try {
    try {
      // Some disks, such as FAT ones, keep no permissions.
      if (existing) await file.chmod(existing.mode).catch(() => undefined);
      for await (const chunk of chunks) {
        signal?.throwIfAborted();
        await file.writeFile(chunk);
      }
      await file.sync();
    } finally {
      await file.close();
    }
    signal?.throwIfAborted();
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
