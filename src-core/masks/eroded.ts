import type { Operator } from '../layers/layer';
import { choice, number } from '../layers/params';
import { EROSION_MAPS, type ErosionMap } from '../layers/simulation';
import { smoothstep } from '../maths';
import { paintedMask } from './painted';

export type ErodedMaskParams = { map: ErosionMap; from: number; softness: number };

/** Its field is not its own: it is put there from the nearest erosion beneath, along with that layer's result. */
export const erodedMask: Operator<ErodedMaskParams> = {
  kind: 'erosion',
  label: 'Erosion map',
  help: 'Shows the layer where the nearest erosion beneath it ran, settled or wore the land away.',
  params: {
    map: choice('flow', {
      label: 'Map',
      help: 'Where material ran, settled, or was taken from.',
      options: EROSION_MAPS,
    }),
    from: number(0.5, { label: 'From', help: 'The least value of the map that shows fully.', min: 0, max: 1 }),
    softness: number(0.3, { label: 'Softness', help: 'How far below that it fades out.', min: 0, max: 1 }),
  },

  inputs: ({ params, fields }) => [params, fields.mask],

  evaluate: ({ params: { from, softness }, fields }, grid, rect) =>
    paintedMask
      .evaluate({ params: {}, fields }, grid, rect, [])
      .map((value) => smoothstep(from - softness, from, value)),
};
