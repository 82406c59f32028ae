import { parse } from 'node:path';
import { writeFormats, type WriteOptions, type WriteReport } from '../../src-core/contract/files';
import { exportTiles, type ExportTile } from '../../src-core/contract/presets';
import { buildField, readPatch } from '../../src-core/field/field';
import { geoOfRect, type Geo } from '../../src-core/field/geo';
import { sameSize } from '../../src-core/field/grid';
import { rangeOf } from '../../src-core/field/range';
import type { Rect } from '../../src-core/field/rect';
import type { Surface } from '../../src-core/field/surface';
import { writeTogether, type Stage } from './atomic';
import { fileError } from './failure';
import type { Encoder, Outcome } from './format';
import { checkRange, clipWarnings, ownRange } from './levels';
import { printedTile } from './presets/meshes';
import { nameWarnings, targets } from './presets/targets';
import { partOf, type Task } from './task';

/** The evaluated land that an export is made from. */
export interface Source {
  readonly whole: Surface;
  readonly geo?: Geo;
}

export function cut(whole: Surface, { column, row, width, height }: Rect): Surface {
  if (sameSize(whole.grid, { width, height })) return whole;
  const grid = { width, height, cellSize: whole.grid.cellSize };
  const read = (rect: Rect): Float32Array =>
    readPatch(whole.heights, { ...rect, column: column + rect.column, row: row + rect.row }).data;
  return { grid, heights: buildField(grid, read) };
}

/** A path without and with only its extension, which may have two parts, as in .normal.png. */
function splitPath(path: string, { format }: WriteOptions): [stem: string, extension: string] {
  const known = writeFormats[format].extensions.find((extension) => path.toLowerCase().endsWith(`.${extension}`));
  const at = path.length - (known ? known.length + 1 : parse(path).ext.length);
  return [path.slice(0, at), path.slice(at)];
}

/** Writes one file or a set of tiles. With a preset, each is read back before any takes its place. */
export async function exportSurface(
  path: string,
  { whole, geo }: Source,
  encoder: Encoder,
  options: WriteOptions,
  task: Task,
): Promise<WriteReport> {
  const tiles = exportTiles(whole.grid, options.tiles);
  const usesRange = writeFormats[options.format].kind === 'levels';
  const range = usesRange && options.range ? checkRange(options.range) : ownRange(whole.heights);
  const file = { width: tiles[0].width, height: tiles[0].height, cellSize: whole.grid.cellSize };
  const target = options.preset && targets[options.preset]({ whole, file, options, range });
  const [stem, extension] = splitPath(path, options);
  const files: string[] = [];

  const writeTile = async (stage: Stage, tile: ExportTile, tileTask: Task): Promise<Outcome> => {
    tileTask.onProgress?.(0);
    const add: Stage = async (name, chunks) => {
      files.push(name);
      return stage(name, chunks).catch((error: unknown) => {
        throw name === path ? error : fileError('write', name, error);
      });
    };
    const tileStem = options.tiles ? `${stem}_x${tile.x}_y${tile.y}` : stem;
    const surface = cut(whole, tile);
    const part = { whole, rect: tile };
    const tileOptions = {
      ...options,
      ...(usesRange && { range: target?.ranges?.levels ?? range }),
      name: parse(tileStem + extension).name,
      ...(tiles.length > 1 ? { part, geo: geoOfRect(geo, whole.grid, tile) } : { geo }),
    };
    const encodeOptions =
      options.format === 'stl' && tiles.length > 1 ? printedTile(surface, whole, tileOptions) : tileOptions;
    const encoding = encoder(surface, encodeOptions, partOf(tileTask, 0, target ? 0.5 : 1));
    const written = await add(tileStem + extension, encoding.chunks);
    if (!target) return encoding.outcome();
    const maxError = await target.errorOf(written, surface, encodeOptions, partOf(tileTask, 0.5, 0.85));
    if (target.companion) {
      await add(tileStem + target.companion.ending, target.companion.chunks(part, partOf(tileTask, 0.85, 1)));
    }
    return { ...encoding.outcome(), maxError };
  };

  const outcomes: Outcome[] = [];
  await writeTogether(async (stage) => {
    for (const [index, tile] of tiles.entries()) {
      outcomes.push(await writeTile(stage, tile, partOf(task, index / tiles.length, (index + 1) / tiles.length)));
    }
  }, task.signal);

  const triangles = outcomes.reduce((sum, outcome) => sum + (outcome.triangles ?? 0), 0);
  return {
    files,
    range: usesRange ? (target?.ranges?.reported ?? range) : rangeOf(whole.heights),
    maxError: Math.max(...outcomes.map(({ maxError }) => maxError)),
    ...(triangles > 0 && { triangles }),
    ...(target && { settings: target.settings, advice: target.advice, readBack: true }),
    warnings: [
      ...(usesRange ? clipWarnings(whole.heights, range) : []),
      ...new Set(outcomes.flatMap(({ warnings }) => warnings)),
      ...(target?.warnings ?? []),
      ...nameWarnings(parse(path).name, options),
    ],
  };
}
