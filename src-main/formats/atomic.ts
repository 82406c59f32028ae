import { randomUUID } from 'node:crypto';
import { access, constants, open, realpath, rename, rm, stat, type FileHandle } from 'node:fs/promises';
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

/** Makes each chunk while the one before it is being written. */
async function writeChunks(file: FileHandle, chunks: Chunks, signal?: AbortSignal): Promise<void> {
  const write = async (chunk: Uint8Array): Promise<void> => {
    for (let at = 0; at < chunk.length;) at += (await file.write(chunk, at)).bytesWritten;
  };
  let writing = Promise.resolve();
  for await (const chunk of chunks) {
    await writing;
    signal?.throwIfAborted();
    writing = write(chunk);
    // Its failure is thrown where it is awaited. Until then it must not count as unhandled.
    writing.catch(() => undefined);
  }
  await writing;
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
      await writeChunks(file, chunks, signal);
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
