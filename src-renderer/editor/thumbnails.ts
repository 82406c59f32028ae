import { effect, signal } from '@preact/signals';
import type { Terrain } from '../../src-core/document/terrain';
import { LayerError } from '../../src-core/errors';
import { Evaluator } from '../../src-core/evaluate/evaluator';
import { evaluateInParallel } from '../../src-core/evaluate/parallel';
import { gridWithin } from '../../src-core/field/grid';
import type { Surface } from '../../src-core/field/surface';
import { kindOf } from '../../src-core/layers/kinds';
import { attempt } from './notices';
import { committedTerrain } from './session';
import { breathe, workers } from './workers';

const SIDE = 56;
const DELAY = 150;

/** A small picture of each layer, by its id. */
export const thumbnails = signal<ReadonlyMap<number, Surface>>(new Map());

/** A filter is shown on the land beneath it, and any other layer by itself. */
async function thumbnail({ grid: full, layers }: Terrain, index: number, stack: Evaluator): Promise<Surface> {
  const grid = gridWithin(full, SIDE);
  const kind = kindOf(layers[index]);
  const alone = { grid, layers: [{ ...layers[index], visible: true, opacity: 1, blend: kind.blend, mask: undefined }] };
  const evaluator = kind.group === 'filter' ? stack : new Evaluator();
  const stage = kind.group === 'filter' ? stack.stage({ grid, layers }, index + 1) : evaluator.stage(alone);
  return { grid, heights: await evaluateInParallel(evaluator, stage, grid, workers, breathe) };
}

async function refresh(terrain: Terrain): Promise<void> {
  const stack = new Evaluator();
  const fresh = new Map<number, Surface>();
  for (const [index, { id }] of terrain.layers.entries()) {
    try {
      fresh.set(id, await thumbnail(terrain, index, stack));
    } catch (error) {
      // The inspector shows a layer's fault.
      if (!(error instanceof LayerError)) throw error;
    }
    if (terrain !== committedTerrain.peek()) return;
  }
  thumbnails.value = fresh;
}

effect(() => {
  const terrain = committedTerrain.value;
  const timer = setTimeout(() => attempt(() => refresh(terrain)), DELAY);
  return () => clearTimeout(timer);
});
