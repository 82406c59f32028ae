import { extentOf, spanOf } from '../../../src-core/field/grid';
import { rangeOf } from '../../../src-core/field/range';
import type { Surface } from '../../../src-core/field/surface';
import { tidy } from '../../../src-core/maths';
import type { EncodeOptions } from '../format';
import { printScale } from '../mesh/stl';
import { meshFileError, type MeshFormat } from '../mesh/verify';
import { setting, type Export, type Target } from './target';

const errorOf: Target['errorOf'] = (path, surface, options, task) =>
  meshFileError(path, options.format as MeshFormat, surface, options, task);

export function blender({ whole, options }: Export): Target {
  const isObj = options.format === 'obj';
  return {
    settings: [
      ...(isObj ? [setting('Forward Axis', '-Z'), setting('Up Axis', 'Y'), setting('Scale', 1)] : []),
      setting('Clip End', Math.max(1000, tidy(4 * spanOf(whole.grid), 1)), 'm'),
    ],
    advice: `Choose File ▸ Import ▸ ${isObj ? 'Wavefront' : 'glTF 2.0'}. Set Clip End in the sidebar's View tab to see all the land.`,
    errorOf,
  };
}

export function print({ whole, options }: Export): Target {
  const { cell, rise, lowest, base } = printScale(whole, options);
  return {
    settings: [
      setting('Width', tidy(cell[0] * (whole.grid.width - 1), 5), 'mm'),
      setting('Depth', tidy(cell[1] * (whole.grid.height - 1), 5), 'mm'),
      setting('Height', tidy(base + rise * (rangeOf(whole.heights)[1] - lowest), 5), 'mm'),
      setting('Map scale', `1:${tidy((1000 * whole.grid.cellSize[0]) / cell[0], 4)}`),
    ],
    advice: 'Open it in a slicer at 100 %, in millimetres. It needs no supports.',
    errorOf,
  };
}

/** The width and base that give a tile the scale and the floor of the whole model, so that printed tiles fit. */
export function printedTile(tile: Surface, whole: Surface, options: EncodeOptions): EncodeOptions {
  const { cell, rise, lowest, base } = printScale(whole, options);
  return {
    ...options,
    printWidth: (extentOf(tile.grid)[0] * cell[0]) / whole.grid.cellSize[0],
    baseThickness: base + (rangeOf(tile.heights)[0] - lowest) * rise,
  };
}
