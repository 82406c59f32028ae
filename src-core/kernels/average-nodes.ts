import type { Grid, Point } from '../field/grid';
import type { Rect } from '../field/rect';

interface Node extends Point {
  readonly height: number;
}

/** The mean of the nodes' heights, weighted by exp(−d² / spread). */
export function averageAt(nodes: readonly Node[], spread: number, x: number, z: number): number {
  // Weights relative to the nearest node's cannot all underflow.
  let nearest = Infinity;
  for (const node of nodes) nearest = Math.min(nearest, (x - node.x) ** 2 + (z - node.z) ** 2);
  let sum = 0;
  let total = 0;
  for (const node of nodes) {
    const weight = Math.exp((nearest - (x - node.x) ** 2 - (z - node.z) ** 2) / spread);
    sum += weight * node.height;
    total += weight;
  }
  return sum / total;
}

export function averageNodes(nodes: readonly Node[], spread: number, grid: Grid, rect: Rect): Float32Array {
  return Float32Array.from({ length: rect.width * rect.height }, (_, i) =>
    averageAt(
      nodes,
      spread,
      (rect.column + (i % rect.width)) * grid.cellSize[0],
      (rect.row + Math.floor(i / rect.width)) * grid.cellSize[1],
    ),
  );
}
