import { mergeDown } from '../../src-core/document/merge';
import { indexOfLayer } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import { Evaluator } from '../../src-core/evaluate/evaluator';
import { evaluateInParallel } from '../../src-core/evaluate/parallel';
import type { Layer } from '../../src-core/layers/layer';
import { reportProgress, runTask } from './busy';
import { edit, selectedLayerId, terrain } from './session';
import { breathe, workers } from './workers';

export async function mergeLayerDown(layer: Layer): Promise<void> {
  const start = terrain.value;
  const index = indexOfLayer(start, layer.id);
  const evaluator = new Evaluator();
  const merged = await runTask('Merging', (signal) =>
    mergeDown(start, index, (count) =>
      evaluateInParallel(evaluator, evaluator.stage(start, count), start.grid, workers, (share) => {
        signal.throwIfAborted();
        reportProgress(share);
        return breathe();
      }),
    ),
  );
  if (terrain.value !== start)
    throw new KnollError('the terrain changed while its layers were merged, so they were left as they are');
  edit('Merge Down', () => merged);
  selectedLayerId.value = merged.layers[index - 1].id;
}
