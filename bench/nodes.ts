import { Evaluator } from '../src-core/evaluate/evaluator';
import { fieldToArray } from '../src-core/field/field';
import { rangeOf } from '../src-core/field/range';
import type { HeightNode } from '../src-core/kernels/pins';
import { createLayer } from '../src-core/layers/layer';
import { classicSpread, nodes as nodesKind, scatterNodes } from '../src-core/layers/nodes';
import { medianTime, timesFaster, type Benchmark } from './measure';

const SIDE = 1025;
const TOLERANCE = 1e-4;

function plainLoop(scattered: readonly HeightNode[], spread: number): Float32Array {
  const heights = new Float32Array(SIDE * SIDE);
  for (let z = 0; z < SIDE; z++) {
    for (let x = 0; x < SIDE; x++) {
      let sum = 0;
      let total = 0;
      for (const node of scattered) {
        const weight = Math.exp(-((x - node.x) * (x - node.x) + (z - node.z) * (z - node.z)) / spread);
        sum += weight * node.height;
        total += weight;
      }
      heights[z * SIDE + x] = sum / total;
    }
  }
  return heights;
}

export const nodes: Benchmark = async () => {
  const grid = { width: SIDE, height: SIDE, cellSize: [1, 1] } as const;
  const params = {
    mode: 'average',
    spread: classicSpread(grid),
    nodes: scatterNodes(grid, 1000, [0, 100], 1),
  } as const;
  const terrain = { grid, layers: [createLayer(nodesKind, params)] };
  let exact: Float32Array = new Float32Array();
  const ours = await medianTime(() => new Evaluator().surface(terrain), 9, 2);
  const peer = await medianTime(() => (exact = plainLoop(params.nodes, params.spread)), 1, 0);

  const { heights } = new Evaluator().surface(terrain);
  const [low, high] = rangeOf(heights);
  const error = fieldToArray(heights).reduce((most, height, i) => Math.max(most, Math.abs(height - exact[i])), 0);
  const share = error / (high - low);
  const work = `1000 averaged nodes, 1025², to ${share.toExponential(0)} of the height range`;
  const result = timesFaster(work, ours, 'plain loop', peer, 100);
  return [{ ...result, met: result.met && share <= TOLERANCE }];
};
