import { batch, computed, signal } from '@preact/signals';
import { indexBeneathPins, insertLayer, replaceLayer, type Terrain } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import type { Range } from '../../src-core/field/range';
import type { HeightNode } from '../../src-core/kernels/pins';
import { createLayer, isKind, type Layer } from '../../src-core/layers/layer';
import { classicSpread, MAX_NODES, nodes, scatterNodes, type NodesParams } from '../../src-core/layers/nodes';
import { checkUnlocked, freeName } from './layers';
import { adjust, edit, selectedLayer, selectedLayerId, terrain, type Phase } from './session';

export type NodesLayer = Layer<NodesParams>;

const picked = signal<{ layerId: number; indices: readonly number[] } | undefined>(undefined);

/** The selected nodes, which are always in the selected layer. */
export const nodeSelection = computed(() => {
  const layer = selectedLayer.value;
  if (!isKind(layer, nodes) || picked.value?.layerId !== layer.id) return undefined;
  const indices = picked.value.indices.filter((index) => index < layer.params.nodes.length);
  return indices.length > 0 ? { layer, indices } : undefined;
});

export function selectNodes(layerId: number, indices: readonly number[]): void {
  batch(() => {
    selectedLayerId.value = layerId;
    picked.value = { layerId, indices };
  });
}

export function deselectNodes(): void {
  picked.value = undefined;
}

export function selectAllNodes(): void {
  const layer = selectedLayer.value;
  if (isKind(layer, nodes)) selectNodes(layer.id, [...layer.params.nodes.keys()]);
}

export function withNodes(whole: Terrain, layer: NodesLayer, list: readonly HeightNode[]): Terrain {
  if (list.length > MAX_NODES) throw new KnollError(`a layer can have at most ${MAX_NODES} nodes`);
  return replaceLayer(whole, { ...layer, params: { ...layer.params, nodes: list } });
}

export function withChangedNodes(
  whole: Terrain,
  layer: NodesLayer,
  indices: readonly number[],
  change: (node: HeightNode) => Partial<HeightNode>,
): Terrain {
  const list = [...layer.params.nodes];
  for (const index of indices) list[index] = { ...list[index], ...change(list[index]) };
  return withNodes(whole, layer, list);
}

/** The layer that a click adds a node to: the selected one, else the pins on top, else new pins there. */
export function nodeTarget(whole: Terrain): { terrain: Terrain; layer: NodesLayer } {
  const candidates = [selectedLayer.value, ...whole.layers.slice(indexBeneathPins(whole)).toReversed()];
  for (const layer of candidates) {
    if (isKind(layer, nodes) && layer.visible && !layer.locked) return { terrain: whole, layer };
  }
  const layer = createLayer(nodes, { spread: classicSpread(whole.grid) }, { name: freeName(whole, nodes.label) });
  return { terrain: insertLayer(whole, layer, whole.layers.length), layer };
}

export function setSelectedNodes(values: Partial<HeightNode>, phase: Phase): void {
  const selection = nodeSelection.value;
  if (selection)
    adjust('Edit Node', phase, (start) => withChangedNodes(start, selection.layer, selection.indices, () => values));
}

export function deleteSelectedNodes(): void {
  if (!nodeSelection.value) return;
  const { layer, indices } = nodeSelection.value;
  checkUnlocked(layer);
  const doomed = new Set(indices);
  edit('Delete Node', (now) =>
    withNodes(
      now,
      layer,
      layer.params.nodes.filter((_node, index) => !doomed.has(index)),
    ),
  );
  deselectNodes();
}

export interface Scatter {
  readonly count: number;
  readonly heights: Range;
  readonly mode: NodesParams['mode'];
  readonly seed: number;
}

export function scatter({ count, heights, mode, seed }: Scatter): void {
  const now = terrain.value;
  const params = { mode, spread: classicSpread(now.grid), nodes: scatterNodes(now.grid, count, heights, seed) };
  const layer = createLayer(nodes, params, { name: freeName(now, 'Scattered nodes') });
  edit('Scatter Nodes', () => insertLayer(now, layer, mode === 'pin' ? now.layers.length : indexBeneathPins(now)));
  selectedLayerId.value = layer.id;
}
