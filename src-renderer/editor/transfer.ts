import type { ReadOptions, ReadReport, WriteOptions, WriteReport } from '../../src-core/contract/files';
import { TILES_PER_BATCH, type FileRef } from '../../src-core/contract/messages';
import { pack, unpack } from '../../src-core/document/pack';
import type { Terrain } from '../../src-core/document/terrain';
import { request } from './bridge';
import { reportProgress, runTask } from './busy';

/** Long work in main, which Cancel reaches too. */
export function runFileTask<T>(label: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return runTask(label, (signal) => {
    signal.addEventListener('abort', () => void request('cancel', undefined));
    return work(signal);
  });
}

export function readFile(
  file: FileRef,
  options: ReadOptions,
  remember: boolean,
): Promise<{ terrain: Terrain; report: ReadReport }> {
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

export function writeFile(file: FileRef, terrain: Terrain, options: WriteOptions): Promise<WriteReport> {
  return runFileTask(`Writing ${file.name}`, async (signal) => {
    const { manifest, tiles } = pack(terrain);
    for (let first = 0; first < tiles.length; first += TILES_PER_BATCH) {
      await request('giveTiles', { first, tiles: tiles.slice(first, first + TILES_PER_BATCH) });
      signal.throwIfAborted();
    }
    return request('write', { file: file.token, manifest, tileCount: tiles.length, options });
  });
}
