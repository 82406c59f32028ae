import { writeFormats, type WriteOptions } from '../../src-core/contract/files';
import { presets } from '../../src-core/contract/presets';
import { KnollError } from '../../src-core/errors';
import type { Size } from '../../src-core/field/grid';

/** Refuses options that contradict each other, before any work is done. */
export function checkOptions({ format, preset, tiles, byteOrder }: WriteOptions, { width, height }: Size): void {
  if (preset && !presets[preset].formats.includes(format)) {
    const taken = presets[preset].formats.map((name) => writeFormats[name]);
    const choices = taken.map(({ label, extensions }) => `${label} (.${extensions[0]})`).join(' or ');
    throw new KnollError(`the ${preset} preset does not write ${writeFormats[format].label}. Choose ${choices}`);
  }
  if (preset && format === 'r16' && byteOrder === 'big') {
    throw new KnollError(`the ${preset} preset is little-endian. Leave out the byte order or the preset`);
  }
  if (tiles && writeFormats[format].kind === 'layers') {
    throw new KnollError('a project or a recipe cannot be cut into tiles. Choose a heightmap, a matrix or a mesh');
  }
  if (tiles && (tiles[0] >= width || tiles[1] >= height)) {
    throw new KnollError(
      `${width} × ${height} samples are too few for ${tiles.join(' × ')} tiles. Choose fewer tiles or a larger size`,
    );
  }
}

/** Says so where a preset overrules the size that was asked for. */
export function sizeWarnings({ preset, size }: WriteOptions, { width, height }: Size): string[] {
  if (!preset || !size || (size[0] === width && size[1] === height)) return [];
  return [`The size is ${width} × ${height}, not ${size.join(' × ')}, to suit ${presets[preset].label}.`];
}
