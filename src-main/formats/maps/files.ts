import { basename } from 'node:path';
import type { WriteOptions } from '../../../src-core/contract/files';
import { hasTexture, hasWeightMaps, isErosionMap } from '../../../src-core/contract/maps';
import type { Rect } from '../../../src-core/field/rect';
import { materialsOf } from '../../../src-core/materials/cover';
import type { Chunks, Source } from '../format';
import { mtlText } from '../mesh/mtl';
import { distinctWords, type Names } from '../names';
import type { Task } from '../task';
import { colourMap } from './colour';
import { erosionMap } from './erosion';
import { robloxMap } from './roblox';
import { splatGroups, WeightMaps } from './weights';

const ROBLOX_WORD = 'colormap';

/** The part of an export that one tile's files cover. */
export interface Sheet {
  readonly source: Source;
  readonly rect: Rect;
  readonly names: Names;
}

/** No work is done until `chunks` is called. */
export interface MapFile {
  readonly path: string;
  chunks(task: Task): Chunks;
}

function weightFiles({ source, rect, names }: Sheet): MapFile[] {
  const maps = new WeightMaps(source, rect);
  const materialNames = materialsOf(source.terrain, source.overview).map(({ name }) => name);
  return distinctWords(materialNames, [ROBLOX_WORD]).map((word, material) => ({
    path: names.main(`_${word}`, '.png'),
    chunks: (task) => maps.gray(material, task),
  }));
}

function splatFiles({ source, rect, names }: Sheet): MapFile[] {
  const maps = new WeightMaps(source, rect);
  return splatGroups(materialsOf(source.terrain, source.overview).length).map((group, index) => ({
    path: names.main(index === 0 ? '' : `_${index + 1}`),
    chunks: (task) => maps.splat(group, task),
  }));
}

function objTextureFiles({ source, rect, names }: Sheet): MapFile[] {
  const [library, texture] = [names.referenced('.mtl'), names.referenced('_texture.png')];
  return [
    { path: library, chunks: () => [Buffer.from(mtlText(basename(library), basename(texture)))] },
    { path: texture, chunks: (task) => colourMap(source, rect, task) },
  ];
}

export function usesMaterials(options: WriteOptions): boolean {
  const { format, preset } = options;
  return (
    format === 'colour' || format === 'splat' || preset === 'roblox' || hasTexture(options) || hasWeightMaps(options)
  );
}

/** A tile's files that are made from materials or from erosion. */
export function mapFiles(sheet: Sheet, options: WriteOptions): MapFile[] {
  const { source, rect, names } = sheet;
  const { format, preset } = options;
  if (isErosionMap(format)) return [{ path: names.main(), chunks: (task) => erosionMap(source, rect, format, task) }];
  if (format === 'colour') return [{ path: names.main(), chunks: (task) => colourMap(source, rect, task) }];
  if (format === 'splat') return splatFiles(sheet);
  if (format === 'obj' && hasTexture(options)) return objTextureFiles(sheet);
  const roblox: MapFile = {
    path: names.beside(`_${ROBLOX_WORD}.png`),
    chunks: (task) => robloxMap(source, rect, task),
  };
  return [...(preset === 'roblox' ? [roblox] : []), ...(hasWeightMaps(options) ? weightFiles(sheet) : [])];
}
