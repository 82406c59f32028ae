import { basename } from 'node:path';
import { app, type BrowserWindow, type Event } from 'electron';
import { writeFormats } from '../../src-core/contract/files';
import { TILES_PER_BATCH } from '../../src-core/contract/messages';
import { KnollError } from '../../src-core/errors';
import type { FileAccess } from '../files/access';
import { FileDialogs } from '../files/dialogs';
import type { RecentFiles } from '../files/recent';
import { JobRunner } from '../files/runner';
import { readTexture } from '../files/texture';
import { writeAtomically } from '../formats/atomic';
import { fileError } from '../formats/failure';
import type { Handlers } from './gateway';

type FileRequest =
  | 'chooseToOpen'
  | 'chooseToSave'
  | 'read'
  | 'readTexture'
  | 'takeTiles'
  | 'giveTiles'
  | 'write'
  | 'countTriangles'
  | 'savePicture'
  | 'cancel';

/** Puts off quitting until `work` ends, so that closing the window does not cut a file short. */
async function beforeQuitting<Result>(work: Promise<Result>): Promise<Result> {
  let wantsToQuit = false;
  const hold = (event: Event): void => {
    event.preventDefault();
    wantsToQuit = true;
  };
  app.on('will-quit', hold);
  try {
    return await work;
  } finally {
    app.off('will-quit', hold);
    if (wantsToQuit) setImmediate(() => app.quit());
  }
}

export function fileHandlers(
  window: BrowserWindow,
  access: FileAccess,
  recent: RecentFiles,
  onProgress: (done: number) => void,
): Pick<Handlers, FileRequest> {
  const dialogs = new FileDialogs(window, recent);
  const runner = new JobRunner(onProgress);
  let tilesRead: Float32Array[] = [];
  let tilesGiven: Float32Array[] = [];
  /** By the token of a chosen file: all that its exports wrote, which Export Again replaces without asking. */
  const writtenFor = new Map<number, ReadonlySet<string>>();

  const takeGiven = (count: number): Float32Array[] => {
    const tiles = tilesGiven.splice(0).slice(0, count);
    if (tiles.length < count) throw new KnollError(`expected ${count} tiles, and was given ${tiles.length}`);
    return tiles;
  };

  return {
    chooseToOpen: async ({ asLayer, isTexture }) => {
      const path = await (isTexture ? dialogs.chooseTexture() : dialogs.chooseToOpen(asLayer));
      return path === undefined ? undefined : access.grantRead(path);
    },

    chooseToSave: async ({ name, format }) => {
      const path = await dialogs.chooseToSave(name, writeFormats[format]);
      return path === undefined ? undefined : access.grantWrite(path, format);
    },

    read: async ({ file, options, remember }) => {
      const path = access.pathToRead(file);
      tilesRead = [];
      const { manifest, tiles, report } = await runner.read({ path, options });
      tilesRead = [...tiles];
      if (report.isProject) access.allowSaving(file);
      if (remember) recent.add(path);
      return { manifest, tileCount: tiles.length, report };
    },

    readTexture: ({ file }) => readTexture(access.pathToRead(file)),

    takeTiles: () => tilesRead.splice(0, TILES_PER_BATCH),

    giveTiles: ({ first, tiles }) => {
      if (first === 0) tilesGiven = [];
      if (first !== tilesGiven.length) throw new KnollError(`expected tile ${tilesGiven.length} next, not ${first}`);
      tilesGiven.push(...tiles);
    },

    write: async ({ file, manifest, tileCount, options }) => {
      const path = access.pathToWrite(file, options.format);
      const tiles = takeGiven(tileCount);
      const own = writtenFor.get(file) ?? new Set([path]);
      const approve = (planned: readonly string[]): Promise<boolean> =>
        dialogs.mayReplace(planned.filter((other) => !own.has(other)));
      const report = await beforeQuitting(runner.write({ path, manifest, tiles, options }, approve));
      writtenFor.set(file, new Set([...own, ...report.files]));
      if (options.format === 'knoll') recent.add(path);
      return { ...report, files: report.files.map((written) => basename(written)) };
    },

    countTriangles: ({ manifest, tileCount, options }) =>
      runner.count({ manifest, tiles: takeGiven(tileCount), options }),

    savePicture: async ({ name, png }) => {
      const path = await dialogs.chooseToSave(name, { label: 'PNG picture', extensions: ['png'] });
      if (path === undefined) return undefined;
      await beforeQuitting(writeAtomically(path, [png])).catch((error: unknown) =>
        Promise.reject(fileError('write', path, error)),
      );
      return basename(path);
    },

    cancel: () => runner.cancel(),
  };
}
