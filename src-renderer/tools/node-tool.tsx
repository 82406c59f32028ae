import { signal } from '@preact/signals';
import { MapPin } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Transaction } from '../../src-core/document/history';
import { findLayer, type Terrain } from '../../src-core/document/terrain';
import type { Grid, Point } from '../../src-core/field/grid';
import { pickPlane } from '../../src-core/field/pick';
import { clampToGrid, heightAt } from '../../src-core/field/surface';
import type { HeightNode } from '../../src-core/kernels/pins';
import { tidy } from '../../src-core/maths';
import { openDialog } from '../editor/dialog';
import { gesture } from '../editor/gesture';
import { land } from '../editor/land';
import {
  deselectNodes,
  nodeSelection,
  nodeTarget,
  selectNodes,
  withChangedNodes,
  withNodes,
  type NodesLayer,
} from '../editor/nodes';
import { begin } from '../editor/session';
import { brushSize } from './brush-settings';
import { SizeField } from './brush-tool';
import { landUnder } from './ground';
import { drawHandles, grab, handlesIn, type Handle } from './node-handles';
import { outline, ringOnLand } from './overlay';
import type { Gesture, Pointer, ScreenPoint, Tool } from './tool';

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 3;

const selectionBox = signal<readonly [ScreenPoint, ScreenPoint] | undefined>(undefined);

type Drag = (pointer: Pointer) => ((node: HeightNode) => Partial<HeightNode>) | undefined;

/** The mouse puts nodes on samples, where every export holds their height exactly. */
function nearestSample(grid: Grid, point: Point): Point {
  const { x, z } = clampToGrid(grid, point);
  const snap = (metres: number, cell: number): number => tidy(Math.round(metres / cell) * cell, 12);
  return { x: snap(x, grid.cellSize[0]), z: snap(z, grid.cellSize[1]) };
}

function dragUpAndDown(held: HeightNode, start: Pointer): Drag {
  const scale = start.view.metresPerPixel({ ...held, y: held.height });
  const step = 10 ** Math.floor(Math.log10(scale));
  return ({ screen }) =>
    (node) => ({ height: tidy(Math.round((node.height + (start.screen.y - screen.y) * scale) / step) * step) });
}

function dragAlongGround(held: HeightNode, start: Pointer, grid: Grid): Drag {
  const from = pickPlane(start.view.rayAt(start.screen), held.height);
  return ({ view, screen }) => {
    const to = pickPlane(view.rayAt(screen), held.height);
    if (!from || !to) return undefined;
    const target = nearestSample(grid, { x: held.x + to.x - from.x, z: held.z + to.z - from.z });
    return (node) => ({ x: tidy(node.x + target.x - held.x, 12), z: tidy(node.z + target.z - held.z, 12) });
  };
}

function dragNodes(
  transaction: Transaction,
  base: Terrain,
  layerId: number,
  indices: readonly number[],
  start: Pointer,
  drag: Drag,
): Gesture {
  const layer = findLayer(base, layerId) as NodesLayer;
  let isDragging = false;
  return {
    move(pointers) {
      const pointer = pointers.at(-1)!;
      isDragging ||= Math.hypot(pointer.screen.x - start.screen.x, pointer.screen.y - start.screen.y) > CLICK_PIXELS;
      const change = isDragging && drag(pointer);
      if (change) transaction.update(withChangedNodes(base, layer, indices, change));
    },
    finish: () => transaction.commit(),
    cancel: () => transaction.cancel(),
  };
}

function place(pointer: Pointer): Gesture | undefined {
  const ground = land.value && landUnder(land.value, pointer);
  if (!ground) {
    deselectNodes();
    return undefined;
  }
  const transaction = begin('Add Node');
  const { terrain, layer } = nodeTarget(transaction.start);
  const spot = nearestSample(terrain.grid, ground);
  const node = { ...spot, height: tidy(heightAt(land.value!, spot), 5), radius: brushSize.value / 2, core: 0 };
  const placed = withNodes(terrain, layer, [...layer.params.nodes, node]);
  const indices = [layer.params.nodes.length];
  transaction.update(placed);
  selectNodes(layer.id, indices);
  return dragNodes(transaction, placed, layer.id, indices, pointer, dragUpAndDown(node, pointer));
}

function selectedIn(layer: NodesLayer): readonly number[] {
  return nodeSelection.value?.layer.id === layer.id ? nodeSelection.value.indices : [];
}

function selectBox({ view, screen: start }: Pointer): Gesture {
  const between = (value: number, a: number, b: number): boolean => (value - a) * (value - b) <= 0;
  return {
    move: (pointers) => (selectionBox.value = [start, pointers.at(-1)!.screen]),
    finish() {
      const end = selectionBox.value?.[1] ?? start;
      const inside = handlesIn(view).filter(({ at }) => between(at.x, start.x, end.x) && between(at.y, start.y, end.y));
      const layer = (inside.find((handle) => selectedIn(handle.layer).length > 0) ?? inside.at(-1))?.layer;
      const indices = inside.filter((handle) => handle.layer === layer).map((handle) => handle.index);
      if (layer) selectNodes(layer.id, [...new Set([...selectedIn(layer), ...indices])]);
      selectionBox.value = undefined;
    },
    cancel: () => (selectionBox.value = undefined),
  };
}

function take({ layer, index, node, selected }: Handle, byArrow: boolean, pointer: Pointer): Gesture | undefined {
  const others = selectedIn(layer).filter((other) => other !== index);
  if (pointer.shift) {
    selectNodes(layer.id, selected ? others : [...others, index]);
    return undefined;
  }
  const indices = selected ? selectedIn(layer) : [index];
  selectNodes(layer.id, indices);
  const transaction = begin('Move Node');
  const drag =
    byArrow || pointer.ctrl ? dragUpAndDown(node, pointer) : dragAlongGround(node, pointer, transaction.start.grid);
  return dragNodes(transaction, transaction.start, layer.id, indices, pointer, drag);
}

function NodeOptions(): JSX.Element {
  return (
    <>
      <SizeField label="New pin size" />
      <button type="button" class="button" onClick={() => (openDialog.value = 'scatter')}>
        Scatter…
      </button>
    </>
  );
}

export const nodeTool: Tool = {
  command: 'tool.node',
  icon: MapPin,
  hint: 'Click to pin a height. Drag a node to move it, or its arrow to lift it. Shift selects more.',
  Options: NodeOptions,

  press(pointer) {
    const held = grab(handlesIn(pointer.view), pointer.screen);
    if (held) return take(held.handle, held.byArrow, pointer);
    return pointer.shift ? selectBox(pointer) : place(pointer);
  },

  draw(context, view, pointer) {
    const handles = handlesIn(view);
    const held = pointer && grab(handles, pointer.screen);
    const ground = !held && !gesture.value && pointer && land.value && landUnder(land.value, pointer);
    if (ground)
      outline(context, ringOnLand(view, land.value!, ground, brushSize.value / 2), 'rgb(255 255 255 / 0.6)', 1, [4, 5]);
    drawHandles(context, view, handles, held?.handle);
    if (selectionBox.value) {
      const [from, to] = selectionBox.value;
      outline(context, new Path2D(`M${from.x} ${from.y} H${to.x} V${to.y} H${from.x} Z`), '#fff', 1, [4, 3]);
    }
    if (held) return held.byArrow || pointer.ctrl ? 'ns-resize' : 'move';
    return ground ? 'crosshair' : 'default';
  },
};
