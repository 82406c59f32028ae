import { mergeDown } from '../../src-core/document/merge';
import { indexOfLayer } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import type { Layer } from '../../src-core/layers/layer';
import { evaluateAsTask } from './evaluating';
import { edit, selectedLayerId, settledTerrain, terrain } from './session';

export async function mergeLayerDown(layer: Layer): Promise<void> {
  const start = settledTerrain();
  const index = indexOfLayer(start, layer.id);
  const merged = await mergeDown(start, index, (count) => evaluateAsTask('Merging', start, count));
  if (terrain.value !== start)
    throw new KnollError('the terrain changed while its layers were merged, so they were left as they are');
  edit('Merge Down', () => merged);
  selectedLayerId.value = merged.layers[index - 1].id;
}
