import type { Pair, Size } from '../../field/grid';
import instantiate from './rain.as.ts?wasm';

/** Land under rain. Heights are in gully depths, and a droplet's step is 1 long. */
export interface Catchment extends Size {
  /** The samples that one step crosses, along x and along z. */
  readonly pace: Pair;
  /** The fall in one step that counts as an ordinary slope. */
  readonly usualFall: number;
  readonly before: Float32Array;
  readonly heights: Float32Array;
  /** The water that has run over each sample. */
  readonly passed: Float32Array;
}

/** Runs a droplet from each column and row in `starts`, which are pairs of numbers. */
export type Rain = (land: Catchment, starts: Float32Array) => void;

interface Kernel {
  begin(columns: number, rows: number, droplets: number): number;
  run(paceX: number, paceZ: number, usualFall: number): void;
}

let started: ReturnType<typeof instantiate<Kernel>> | undefined;

export const rain: Rain = ({ width, height, pace, usualFall, before, heights, passed }, starts) => {
  const kernel = (started ??= instantiate<Kernel>());
  const at = kernel.begin(width, height, starts.length / 2);
  const memory = new Float32Array(kernel.memory.buffer, at);
  const count = heights.length;
  [before, heights, passed, starts].forEach((values, index) => memory.set(values, index * count));
  kernel.run(...pace, usualFall);
  heights.set(memory.subarray(count, 2 * count));
  passed.set(memory.subarray(2 * count, 3 * count));
};
