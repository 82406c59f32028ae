import { buildField, type Field } from '../field/field';
import type { Grid } from '../field/grid';
import { resampleField } from '../field/resample';
import { heightmapLayer } from '../layers/heightmap';
import { createLayer, type Layer } from '../layers/layer';
import { sculpt } from '../layers/sculpt';
import type { Terrain } from './terrain';

/** Gives the land after the first `count` layers of the terrain that is being merged. */
export type LandAfter = (count: number) => Promise<Field>;

export function canMergeDown({ layers }: Terrain, index: number): boolean {
  return index > 0 && [layers[index - 1], layers[index]].every((layer) => layer.visible && !layer.locked);
}

/** Where two layers have flattened the land, so that it stays flat after they are merged. */
function keepOf(pair: readonly Layer[], grid: Grid): Field | undefined {
  const keeps = pair
    .filter((layer) => layer.blend === 'replace' && layer.opacity === 1 && !layer.mask)
    .flatMap((layer) => (layer.fields.keep ? [resampleField(layer.fields.keep, grid)] : []));
  if (keeps.length < 2) return keeps.at(0);
  const product = (_rect: unknown, tile: number): Float32Array | undefined => {
    const [lower, upper] = keeps.map((keep) => keep.tiles[tile]);
    return lower && upper ? lower.map((value, i) => value * upper[i]) : (lower ?? upper);
  };
  return buildField(grid, product, 1);
}

async function mergedLayer({ grid, layers }: Terrain, index: number, landAfter: LandAfter): Promise<Layer> {
  const { name } = layers[index - 1];
  const after = await landAfter(index + 1);
  if (index === 1) return heightmapLayer({ grid, heights: after }, name);

  const below = await landAfter(index - 1);
  const keep = keepOf(layers.slice(index - 1, index + 1), grid);
  const offset = buildField(grid, (_rect, tile) => {
    const [result, beneath, kept] = [after.tiles[tile]!, below.tiles[tile]!, keep?.tiles[tile]];
    const change = result.map((height, i) => height - (kept ? kept[i] : 1) * beneath[i]);
    return change.some((value) => value !== 0) ? change : undefined;
  });
  return createLayer(sculpt, {}, { name, fields: { offset, keep } });
}

/**
 * Replaces the layer at `index` and the one beneath by a single layer that gives the same land: a heightmap at the
 * bottom of the stack, and elsewhere a sculpt layer, which still rides on what lies beneath it.
 */
export async function mergeDown(terrain: Terrain, index: number, landAfter: LandAfter): Promise<Terrain> {
  return { ...terrain, layers: terrain.layers.toSpliced(index - 1, 2, await mergedLayer(terrain, index, landAfter)) };
}
