import { z } from 'zod';
import { MAX_CELL_SIZE, MAX_SAMPLES, MIN_CELL_SIZE, MIN_SAMPLES } from '../field/grid';
import { MAX_METRES } from '../layers/params';

export interface FileType {
  readonly label: string;
  /** Lower case, without the leading dot. The first is the usual one. */
  readonly extensions: readonly string[];
}

const exportTable = {
  png16: { label: 'PNG, 16-bit gray', extensions: ['png'] },
  png8: { label: 'PNG, 8-bit gray', extensions: ['png'] },
  csv: { label: 'CSV matrix', extensions: ['csv'] },
  json: { label: 'JSON matrix', extensions: ['json'] },
  c: { label: 'C array', extensions: ['h', 'c'] },
  obj: { label: 'OBJ mesh', extensions: ['obj'] },
  recipe: { label: 'Recipe (JSON)', extensions: ['recipe.json', 'json'] },
  knoll: { label: 'Knoll project', extensions: ['knoll'] },
} as const satisfies Record<string, FileType>;

export type WriteFormat = keyof typeof exportTable;

/** Everything that Knoll writes. */
export const writeFormats: Readonly<Record<WriteFormat, FileType>> = exportTable;
export const writeFormat = z.enum(Object.keys(exportTable) as WriteFormat[]);

const metres = z.number().min(-MAX_METRES).max(MAX_METRES);
const side = z.number().int().min(MIN_SAMPLES).max(MAX_SAMPLES);
const cell = z.number().min(MIN_CELL_SIZE).max(MAX_CELL_SIZE);

/** The metres of black and white. */
const range = z.tuple([metres, metres]).readonly();

export const readOptions = z.strictObject({
  range: range.optional(),
  cellSize: z.tuple([cell, cell]).readonly().optional(),
});
export type ReadOptions = z.infer<typeof readOptions>;

export const writeOptions = z.strictObject({
  format: writeFormat,
  /** The terrain's own range if left out. */
  range: range.optional(),
  /** Samples across and down. The extent in metres is kept. */
  size: z.tuple([side, side]).readonly().optional(),
});
export type WriteOptions = z.infer<typeof writeOptions>;

export interface ReadReport {
  /** Only a project may be saved over without asking for a name. */
  readonly isProject: boolean;
  /** False where the heights or the cell size are defaults, because neither the file nor the options gave them. */
  readonly statesScale: boolean;
  /** The metres taken for black and white, if the file is an image. */
  readonly range?: readonly [number, number];
  /** True where `range` is a default that suits the terrain's width. */
  readonly guessedRange?: boolean;
  readonly voids: number;
  readonly warnings: readonly string[];
}

export interface WriteReport {
  /** Paths on the command line. The renderer gets only their names. */
  readonly files: readonly string[];
  /** Metres of black and white for an image, and otherwise the lowest and highest height. Absent for a project or a recipe. */
  readonly range?: readonly [number, number];
  /** The largest difference in metres between the file and the terrain. */
  readonly maxError: number;
  readonly warnings: readonly string[];
}
