import type { ReadOptions, ReadReport, WriteOptions, WriteReport } from '../../src-core/contract/files';
import { TILES_PER_BATCH, type FileRef } from '../../src-core/contract/messages';
import { pack, unpack } from '../../src-core/document/pack';
import type { Terrain } from '../../src-core/document/terrain';
import { request } from './bridge';
import { reportProgress, runTask } from './busy';

export interface FileContent {
  readonly terrain: Terrain;
  readonly report: ReadReport;
}

/** Long work in main, which Cancel reaches too, as does `stale`. */
function runFileTask<T>(label: string, work: (signal: AbortSignal) => Promise<T>, stale?: AbortSignal): Promise<T> {
  return runTask(label, async (cancelled) => {
    const signal = AbortSignal.any(stale ? [cancelled, stale] : [cancelled]);
    signal.onabort = () => void request('cancel', undefined);
    try {
      return await work(signal);
    } finally {
      signal.onabort = null;
    }
  });
}

export function readFile(file: FileRef, options: ReadOptions, remember: boolean): Promise<FileContent> {
  return runFileTask(`Opening ${file.name}`, async (signal) => {
    const { manifest, tileCount, report } = await request('read', { file: file.token, options, remember });
    const tiles: Float32Array[] = [];
    while (tiles.length < tileCount) {
      signal.throwIfAborted();
      tiles.push(...(await request('takeTiles', undefined)));
      reportProgress(tiles.length / tileCount);
    }
    return { terrain: unpack({ manifest, tiles }), report };
  });
}

/** Sends a terrain's tiles to main, and gives the rest of the message that refers to them. */
async function handOver(terrain: Terrain, signal: AbortSignal): Promise<{ manifest: unknown; tileCount: number }> {
  const { manifest, tiles } = pack(terrain);
  for (let first = 0; first < tiles.length; first += TILES_PER_BATCH) {
    await request('giveTiles', { first, tiles: tiles.slice(first, first + TILES_PER_BATCH) });
    signal.throwIfAborted();
  }
  signal.throwIfAborted();
  return { manifest, tileCount: tiles.length };
}

export function writeFile(file: FileRef, terrain: Terrain, options: WriteOptions): Promise<WriteReport> {
  return runFileTask(`Writing ${file.name}`, async (signal) =>
    request('write', { ...(await handOver(terrain, signal)), file: file.token, options }),
  );
}

/** `stale` stops the count when it is no longer wanted. */
export function countTriangles(terrain: Terrain, options: WriteOptions, stale: AbortSignal): Promise<number> {
  return runFileTask(
    'Counting triangles',
    async (signal) => request('countTriangles', { ...(await handOver(terrain, signal)), options }),
    stale,
  );
}
