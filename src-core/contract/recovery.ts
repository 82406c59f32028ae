import { z } from 'zod';
import { MAX_PROJECT_ENTRIES } from '../limits';
import type { FileRef } from './messages';
import { tile } from './tile';

/** 1 MB. Copying more into one message would cost the editor a frame. */
export const TILES_PER_PUT = 4;

export const journalId = z.uuid();
const count = z.number().int().min(0);

/** Work that a crash left in a journal. */
export interface LeftWork {
  readonly id: string;
  readonly name: string;
  /** Of its last change, in milliseconds since 1970. */
  readonly time?: number;
  /** `due` work opens by itself. Work that `crashes` the editor again and again does not. */
  readonly standing: 'due' | 'waiting' | 'crashes';
}

export interface RecoveredWork {
  readonly manifest: unknown;
  readonly tileCount: number;
  readonly unsaved: boolean;
  /** The file that it belongs to, and what has become of that since. */
  readonly project?: { readonly file: FileRef; readonly onDisk: 'same' | 'changed' | 'gone' };
}

/** What the renderer may ask of main about the recovery journal. */
export const recoverySchemas = {
  /** Adds tiles to this editor's journal, and answers with their slots. */
  journalPut: z.strictObject({ tiles: z.array(tile).max(TILES_PER_PUT) }),
  /** Makes this the terrain that a crash would leave, and then deletes the journals that it `replaces`. */
  journalCommit: z.strictObject({
    manifest: z.looseObject({}),
    slots: z.array(count).max(MAX_PROJECT_ENTRIES),
    name: z.string().max(1000),
    project: count.optional(),
    unsaved: z.boolean(),
    replaces: z.array(journalId).max(100),
  }),
  findLeftWork: z.undefined(),
  /** Takes a journal for this editor. It stays on disk. */
  recover: z.strictObject({ id: journalId }),
  /** A batch of the tiles of a journal from `recover`, with null for any that is damaged. */
  recoverTiles: z.strictObject({ id: journalId, first: count }),
  discardLeftWork: z.strictObject({ id: journalId }),
} as const;

export interface RecoveryResponses {
  journalPut: number[];
  journalCommit: boolean;
  findLeftWork: LeftWork[];
  recover: RecoveredWork;
  recoverTiles: (Float32Array | null)[];
  discardLeftWork: undefined;
}
