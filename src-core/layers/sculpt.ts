import { emptyField } from '../field/field';
import { samplePatch, stretch, stretchedTiles } from '../field/resample';
import type { LayerKind } from './layer';
import { toggle } from './params';

/**
 * Brush work: result = keep × below + offset. Raising changes the offset, so a hill rides on the land beneath.
 * Flattening drives keep to 0, so a plateau stays flat whatever happens beneath.
 */
export const sculpt: LayerKind<{ exact: boolean }> = {
  kind: 'sculpt',
  label: 'Sculpt',
  help: 'Holds brush work. Hills ride on the land beneath, and flattened areas stay flat.',
  group: 'edit',
  blend: 'replace',
  params: {
    exact: toggle(false, {
      label: 'Keep on top',
      help: 'Brush work and new layers go beneath it, as they do with pins.',
    }),
  },
  fields: { offset: 0, keep: 1 },

  holdsHeights: (params) => params.exact,
  reads: (_layer, _grid, rect) => [rect],

  inputs({ fields }, grid, rect) {
    const offsets = fields.offset ? stretchedTiles(fields.offset, grid, rect) : [];
    const keeps = fields.keep ? stretchedTiles(fields.keep, grid, rect) : [];
    return offsets.some(Boolean) || keeps.some(Boolean) ? [offsets.length, ...offsets, ...keeps] : undefined;
  },

  evaluate({ fields }, grid, rect, [{ data: below }]) {
    const offsets = fields.offset ?? emptyField(grid);
    const offset = samplePatch(offsets, stretch(offsets, grid), rect);
    const keep = fields.keep && samplePatch(fields.keep, stretch(fields.keep, grid), rect);
    const result = new Float32Array(below.length);
    if (keep) for (let i = 0; i < result.length; i++) result[i] = keep[i] * below[i] + offset[i];
    else for (let i = 0; i < result.length; i++) result[i] = below[i] + offset[i];
    return result;
  },
};
