import { samplePatch, stretch } from '../field/resample';
import type { LayerKind } from './layer';
import { number, type Params } from './params';
import type { Simulation } from './simulation';

type Spec<P> = Pick<LayerKind<P>, 'kind' | 'label' | 'help' | 'params' | 'suggest' | 'presets'> & {
  simulate: Simulation<P>;
};

/**
 * A kind of layer that erodes the land beneath. The simulation runs on a grid of its own, and the layer adds the
 * difference that it made, so an edit beneath shows at once with the last difference, until that is redone.
 */
export function erodingKind<P extends Params>(spec: Spec<P>): LayerKind<P> {
  const detail = number(513, {
    label: 'Detail',
    help: 'Samples along the longer side of the simulation. More gives finer valleys, and takes longer.',
    min: 33,
    max: 2049,
    integer: true,
    logarithmic: true,
    slider: [129, 2049],
  });
  return {
    ...spec,
    params: { ...spec.params, detail },
    group: 'erosion',
    blend: 'replace',
    fields: { change: 0, flow: 0, sediment: 0, wear: 0 },
    needsData: () => false,

    reads: (_layer, _grid, rect) => [rect],
    inputs: ({ fields: { change } }) => change && [change],

    evaluate({ fields: { change } }, grid, rect, [{ data: below }]) {
      const amounts = samplePatch(change!, stretch(change!, grid), rect);
      const result = new Float32Array(below.length);
      for (let i = 0; i < result.length; i++) result[i] = below[i] + amounts[i];
      return result;
    },
  };
}
