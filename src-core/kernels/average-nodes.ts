import type { Grid, Point } from '../field/grid';
import { newPatch, type Rect } from '../field/rect';
import type { Mapping } from '../field/resample';
import { clamp } from '../maths';
import { axesOf, type Axes } from './axes';
import { coarseRect, enlarge } from './enlarge';

/** Samples along the side of a block that shares one list of the nodes that matter. */
const BLOCK = 32;
/** A node is left out where another outweighs it by e to this power. */
const NEGLIGIBLE = 30;
/** A smaller sum of weights may have lost terms to underflow. */
const SMALLEST_TOTAL = 1e-280;
/** How much the logarithm of the ratio of two weights may change between coarse samples. */
const COARSE_CHANGE = 0.2;
const MAX_STRIDE = 32;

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
    const weight = Math.exp((nearest - ((x - node.x) ** 2 + (z - node.z) ** 2)) / spread);
    sum += weight * node.height;
    total += weight;
  }
  return sum / total;
}

function nodesThatMatter(nodes: readonly Node[], spread: number, [xs, zs]: Axes): Node[] {
  const [west, east, north, south] = [xs[0], xs[xs.length - 1], zs[0], zs[zs.length - 1]];
  let reach = Infinity;
  for (const { x, z } of nodes) {
    reach = Math.min(reach, Math.max(x - west, east - x) ** 2 + Math.max(z - north, south - z) ** 2);
  }
  reach += NEGLIGIBLE * spread;
  return nodes.filter(({ x, z }) => (x - clamp(x, west, east)) ** 2 + (z - clamp(z, north, south)) ** 2 <= reach);
}

/** For each position in turn, every node's weight along one axis, relative to the largest. */
function axisWeights(places: readonly number[], positions: Float64Array, spread: number): Float64Array {
  const weights = new Float64Array(positions.length * places.length);
  for (let i = 0, at = 0; i < positions.length; i++) {
    const position = positions[i];
    let nearest = Infinity;
    for (const place of places) nearest = Math.min(nearest, (position - place) ** 2);
    for (const place of places) weights[at++] = Math.exp((nearest - (position - place) ** 2) / spread);
  }
  return weights;
}

/** Writes the means at `xs` and `zs` to `result`, whose rows are `width` apart. */
function averageBlock(all: readonly Node[], spread: number, [xs, zs]: Axes, result: Float32Array, width: number): void {
  const nodes = nodesThatMatter(all, spread, [xs, zs]);
  const count = nodes.length;
  const heights = new Float64Array(nodes.map((node) => node.height));
  const across = axisWeights(
    nodes.map((node) => node.x),
    xs,
    spread,
  );
  const down = axisWeights(
    nodes.map((node) => node.z),
    zs,
    spread,
  );
  for (let j = 0; j < zs.length; j++) {
    for (let i = 0; i < xs.length; i++) {
      let sum = 0;
      let total = 0;
      for (let n = 0, u = i * count, v = j * count; n < count; n++) {
        const weight = across[u++] * down[v++];
        sum += weight * heights[n];
        total += weight;
      }
      result[j * width + i] = total > SMALLEST_TOTAL ? sum / total : averageAt(nodes, spread, xs[i], zs[j]);
    }
  }
}

function averageOn(nodes: readonly Node[], spread: number, [xs, zs]: Axes): Float32Array {
  const result = new Float32Array(xs.length * zs.length);
  const near = nodesThatMatter(nodes, spread, [xs, zs]);
  for (let j = 0; j < zs.length; j += BLOCK) {
    for (let i = 0; i < xs.length; i += BLOCK) {
      const block: Axes = [xs.subarray(i, i + BLOCK), zs.subarray(j, j + BLOCK)];
      averageBlock(near, spread, block, result.subarray(j * xs.length + i), xs.length);
    }
  }
  return result;
}

/**
 * Samples between coarse samples along one axis. The log ratio of two nodes' weights changes by twice their distance
 * over the spread with each metre, so the outermost pair bounds how sharply the land can turn anywhere.
 */
function strideFor(places: readonly number[], spread: number, cell: number): number {
  const extent = Math.max(...places) - Math.min(...places);
  return clamp(Math.floor((COARSE_CHANGE * spread) / (2 * extent * cell)), 1, MAX_STRIDE);
}

/** `averageAt` for every sample of `rect`, to within 1e-4 of the range of the nodes' heights. */
export function averageNodes(nodes: readonly Node[], spread: number, grid: Grid, rect: Rect): Float32Array {
  const [cellX, cellZ] = grid.cellSize;
  const strideX = strideFor(
    nodes.map((node) => node.x),
    spread,
    cellX,
  );
  const strideZ = strideFor(
    nodes.map((node) => node.z),
    spread,
    cellZ,
  );
  if (strideX === 1 && strideZ === 1) return averageOn(nodes, spread, axesOf(grid, rect));

  // Every tile takes its coarse samples from one lattice, so tiles meet without a seam.
  const mapping: Mapping = [
    { start: 0, step: 1 / strideX },
    { start: 0, step: 1 / strideZ },
  ];
  const coarse = coarseRect(mapping, rect);
  const means = averageOn(nodes, spread, axesOf({ cellSize: [strideX * cellX, strideZ * cellZ] }, coarse));
  return enlarge(newPatch(coarse, means), mapping, rect);
}
