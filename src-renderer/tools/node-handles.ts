import type { HeightNode } from '../../src-core/kernels/pins';
import { isKind } from '../../src-core/layers/layer';
import { nodes } from '../../src-core/layers/nodes';
import { land } from '../editor/land';
import { nodeSelection, type NodesLayer } from '../editor/nodes';
import { terrain } from '../editor/session';
import { formatMetres } from '../panels/format';
import { onLand } from './ground';
import { ACCENT, dot, outline, polyline, ringOnLand, tag } from './overlay';
import type { ScreenPoint, View } from './tool';

const GRAB_PIXELS = 11;
const ARROW_PIXELS = 36;
/** With more selected, arrows and labels would hide the land. */
const MOST_DETAILED = 12;

/** A node on the screen. */
export interface Handle {
  readonly layer: NodesLayer;
  readonly index: number;
  readonly node: HeightNode;
  readonly at: ScreenPoint;
  readonly selected: boolean;
  /** Whether it has the arrow that drags it up and down. */
  readonly detailed: boolean;
}

export function handlesIn(view: View): Handle[] {
  const selection = nodeSelection.value;
  const chosen = new Set(selection?.indices);
  return terrain.value.layers.flatMap((layer) => {
    if (!isKind(layer, nodes) || !layer.visible || layer.locked) return [];
    return layer.params.nodes.flatMap((node, index) => {
      const at = view.project({ x: node.x, y: node.height, z: node.z });
      const selected = layer.id === selection?.layer.id && chosen.has(index);
      return at ? [{ layer, index, node, at, selected, detailed: selected && chosen.size <= MOST_DETAILED }] : [];
    });
  });
}

function arrowOf({ at }: Handle): ScreenPoint {
  return { x: at.x, y: at.y - ARROW_PIXELS };
}

/** The nearest node, or arrow of a node, within reach of a point. */
export function grab(handles: readonly Handle[], point: ScreenPoint): { handle: Handle; byArrow: boolean } | undefined {
  let nearest: ReturnType<typeof grab>;
  let reach = GRAB_PIXELS;
  for (const handle of handles) {
    for (const at of handle.detailed ? [handle.at, arrowOf(handle)] : [handle.at]) {
      const distance = Math.hypot(at.x - point.x, at.y - point.y);
      if (distance > reach) continue;
      reach = distance;
      nearest = { handle, byArrow: at !== handle.at };
    }
  }
  return nearest;
}

function drawDetail(context: CanvasRenderingContext2D, view: View, handle: Handle): void {
  const { node, at, layer } = handle;
  if (land.value && layer.params.mode === 'pin') {
    outline(context, ringOnLand(view, land.value, node, node.radius), ACCENT, 1, [4, 5]);
    if (node.core > 0) outline(context, ringOnLand(view, land.value, node, node.core), ACCENT, 1);
  }
  const { x, y } = arrowOf(handle);
  outline(context, polyline([at, { x, y }]), ACCENT);
  dot(context, { x, y }, 9, ACCENT);
  context.fillStyle = '#241a06';
  context.fill(new Path2D(`M${x} ${y - 6.5} l4 5 h-8z M${x} ${y + 6.5} l4 -5 h-8z`));
  tag(context, { x: x + 2, y }, formatMetres(node.height));
}

export function drawHandles(
  context: CanvasRenderingContext2D,
  view: View,
  handles: readonly Handle[],
  hovered?: Handle,
): void {
  const surface = land.value;
  const size = handles.length > 300 ? 2.5 : 4;
  for (const handle of handles) {
    if (surface && handle.layer.params.mode === 'average') {
      outline(
        context,
        polyline([handle.at, view.project(onLand(surface, handle.node))]),
        'rgb(255 255 255 / 0.4)',
        0.75,
      );
    }
    if (handle.detailed) drawDetail(context, view, handle);
    dot(context, handle.at, handle === hovered || handle.detailed ? 5.5 : size, handle.selected ? ACCENT : '#fff');
  }
  if (hovered && !hovered.detailed) tag(context, hovered.at, formatMetres(hovered.node.height));
}
