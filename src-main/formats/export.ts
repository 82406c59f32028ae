import { basename, parse } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { writeFormats, type WriteOptions, type WriteReport } from '../../src-core/contract/files';
import { hasTexture } from '../../src-core/contract/maps';
import { buildField } from '../../src-core/field/field';
import { geoOfRect } from '../../src-core/field/geo';
import { sameSize } from '../../src-core/field/grid';
import { rangeOf } from '../../src-core/field/range';
import type { Rect } from '../../src-core/field/rect';
import { samplePatch, type Mapping } from '../../src-core/field/resample';
import type { Surface } from '../../src-core/field/surface';
import { writeTogether, type Stage } from './atomic';
import { fileError } from './failure';
import type { EncodeOptions, Encoder, Outcome, Source } from './format';
import { checkRange, clipWarnings, ownRange } from './levels';
import { chosenTiles, type TileOptions } from './lone-tile';
import { colourMap } from './maps/colour';
import { mapFiles, type Sheet } from './maps/files';
import { splatLegend } from './maps/weights';
import { namesOf } from './names';
import { printedTile } from './presets/meshes';
import type { Target } from './presets/target';
import { nameWarnings, targets } from './presets/targets';
import { partOf, type Task } from './task';

export function cut(whole: Surface, { column, row, width, height }: Rect): Surface {
  if (sameSize(whole.grid, { width, height })) return whole;
  const grid = { width, height, cellSize: whole.grid.cellSize };
  const shift: Mapping = [
    { start: column, step: 1 },
    { start: row, step: 1 },
  ];
  return { grid, heights: buildField(grid, (rect) => samplePatch(whole.heights, shift, rect)) };
}

/** Writes a tile's heights. With a preset, they are read back. */
async function writeHeights(
  { source, rect, names }: Sheet,
  surface: Surface,
  { encoder, target, stage }: { encoder: Encoder; target?: Target; stage: Stage },
  options: WriteOptions,
  task: Task,
): Promise<Outcome> {
  const { terrain, whole } = source;
  const isTile = surface !== whole;
  const embeds = options.format === 'glb' && hasTexture(options);
  const start = embeds ? 0.3 : 0;
  const tileOptions: EncodeOptions = {
    ...options,
    name: parse(names.main()).name,
    ...(isTile ? { part: { whole, rect }, geo: geoOfRect(terrain.geo, whole.grid, rect) } : { geo: terrain.geo }),
    ...(embeds && { image: await buffer(Readable.from(colourMap(source, rect, partOf(task, 0, start)))) }),
    ...(options.format === 'obj' && hasTexture(options) && { materialLibrary: basename(names.referenced('.mtl')) }),
  };
  const encodeOptions = options.format === 'stl' && isTile ? printedTile(surface, whole, tileOptions) : tileOptions;
  const encoding = encoder(surface, encodeOptions, partOf(task, start, target ? 0.6 : 1));
  const written = await stage(names.main(), encoding.chunks);
  if (!target) return encoding.outcome();
  return {
    ...encoding.outcome(),
    maxError: await target.errorOf(written, surface, encodeOptions, partOf(task, 0.6, 1)),
  };
}

/** Writes every file of an export, or none. Without an `encoder` it has only maps, and no heights. */
export async function exportSurface(
  path: string,
  source: Source,
  encoder: Encoder | undefined,
  options: TileOptions,
  task: Task,
): Promise<WriteReport> {
  const { whole } = source;
  const tiles = chosenTiles(whole.grid, options);
  const lone = options.tile && cut(whole, tiles[0]);
  const { heights } = lone ?? whole;
  const usesRange = writeFormats[options.format].kind === 'levels';
  const range = usesRange && options.range ? checkRange(options.range) : ownRange(heights);
  const file = { width: tiles[0].width, height: tiles[0].height, cellSize: whole.grid.cellSize };
  const target = options.preset && targets[options.preset]({ whole, file, options, range });
  const ranged = { ...options, ...(usesRange && { range: target?.ranges?.levels ?? range }) };
  const sheets = tiles.map((rect): Sheet => ({ source, rect, names: namesOf(path, options, rect) }));
  const files = sheets.flatMap((sheet) => [
    ...(encoder ? [sheet.names.main()] : []),
    ...mapFiles(sheet, options).map((map) => map.path),
  ]);
  await task.beforeWriting?.(files);

  const outcomes: Outcome[] = [];
  await writeTogether(async (stageFile) => {
    const stage: Stage = (name, chunks) =>
      stageFile(name, chunks).catch((error: unknown) => {
        throw name === path ? error : fileError('write', name, error);
      });
    let started = 0;
    const nextTask = (): Task => {
      task.onProgress?.(started / files.length);
      return partOf(task, started++ / files.length, started / files.length);
    };
    for (const sheet of sheets) {
      if (encoder) {
        const surface = lone ?? cut(whole, sheet.rect);
        outcomes.push(await writeHeights(sheet, surface, { encoder, target, stage }, ranged, nextTask()));
      }
      for (const map of mapFiles(sheet, options)) await stage(map.path, map.chunks(nextTask()));
    }
  }, task.signal);

  const triangles = outcomes.reduce((sum, outcome) => sum + (outcome.triangles ?? 0), 0);
  return {
    files,
    range: usesRange ? (target?.ranges?.reported ?? range) : rangeOf(heights),
    maxError: Math.max(0, ...outcomes.map(({ maxError }) => maxError)),
    ...(triangles > 0 && { triangles }),
    ...(target && { settings: target.settings, advice: target.advice, readBack: true }),
    ...(options.format === 'splat' && { advice: splatLegend(source) }),
    warnings: [
      ...(usesRange ? clipWarnings(heights, range) : []),
      ...new Set(outcomes.flatMap(({ warnings }) => warnings)),
      ...(target?.warnings ?? []),
      ...nameWarnings(parse(path).name, options),
    ],
  };
}
