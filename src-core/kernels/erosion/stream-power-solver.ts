import type { Drainage } from './drainage';

export interface Incision {
  /** How fast rivers cut, per square root of their drainage area. */
  readonly erodibility: number;
  /** Square metres added to every drainage area, so that slopes stop steepening toward the ridges. */
  readonly hillslope: number;
  /** Square metres that drain through each sample. */
  readonly areas: Float32Array;
  /** The heights beneath which nothing is cut. */
  readonly bedrock: Float32Array;
}

/**
 * One implicit step of dh/dt = −K √area × slope (Braun and Willett 2013). Each receiver is solved before the samples
 * that drain to it, so a step of any length is stable and digs no pit.
 */
export function incise(
  heights: Float32Array,
  { order, receivers, runs }: Pick<Drainage, 'order' | 'receivers' | 'runs'>,
  { erodibility, hillslope, areas, bedrock }: Incision,
): void {
  for (let rank = 0; rank < order.length; rank++) {
    const sample = order[rank];
    const below = heights[receivers[sample]];
    const here = heights[sample];
    if (here <= below) continue;
    const pull = (erodibility * Math.sqrt(areas[sample] + hillslope)) / runs[sample];
    heights[sample] = Math.max((here + pull * below) / (1 + pull), Math.min(here, bedrock[sample]));
  }
}
