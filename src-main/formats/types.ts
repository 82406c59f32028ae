import type { FileType } from '../../src-core/contract/files';

/** Everything that Knoll reads. */
export const readFormats = {
  knoll: { label: 'Knoll project', extensions: ['knoll'] },
  png: { label: 'PNG heightmap', extensions: ['png'] },
  bmp: { label: 'BMP heightmap', extensions: ['bmp'] },
  pgm: { label: 'PGM heightmap', extensions: ['pgm'] },
  jpeg: { label: 'JPEG heightmap', extensions: ['jpg', 'jpeg'] },
  raw: { label: 'RAW heightmap', extensions: ['raw', 'r8', 'r16', 'r32'] },
  tiff: { label: 'GeoTIFF or TIFF', extensions: ['tif', 'tiff'] },
  exr: { label: 'OpenEXR image', extensions: ['exr'] },
  asc: { label: 'Esri ASCII grid', extensions: ['asc'] },
  hgt: { label: 'SRTM tile', extensions: ['hgt'] },
  table: { label: 'Height matrix', extensions: ['csv', 'tsv', 'txt', 'dat', 'r'] },
  json: { label: 'JSON matrix or recipe', extensions: ['json'] },
  source: { label: 'Array in source code', extensions: ['h', 'c', 'hpp', 'cpp', 'cs', 'java', 'js', 'lua', 'm', 'py'] },
  obj: { label: 'OBJ mesh', extensions: ['obj'] },
} as const satisfies Record<string, FileType>;

export type ReadFormat = keyof typeof readFormats;

export const readableTypes: readonly FileType[] = Object.values(readFormats);

/** The first of `formats` that has the longest extension of `path`: .recipe.json comes before .json. */
export function formatOf<Format extends string>(path: string, formats: Record<Format, FileType>): Format | undefined {
  const fits = (Object.keys(formats) as Format[]).flatMap((format) =>
    formats[format].extensions
      .filter((extension) => path.toLowerCase().endsWith(`.${extension}`))
      .map(({ length }) => ({ format, length })),
  );
  return fits.toSorted((a, b) => b.length - a.length).at(0)?.format;
}

export function listExtensions(formats: Record<string, FileType>): string {
  return [...new Set(Object.values(formats).flatMap((type) => type.extensions))].map((name) => `.${name}`).join(', ');
}
