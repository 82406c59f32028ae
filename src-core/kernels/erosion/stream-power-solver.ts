import type { Drainage } from './drainage';

export interface Incision {
  /** How fast rivers cut. It has no unit. */
  readonly erodibility: number;
  /** Metres. Its square is added to every drainage area, so that slopes stop steepening toward the ridges. */
  readonly hillslope: number;
  /** Square metres that drain through each sample. */
  readonly areas: Float32Array;
  /** The heights beneath which nothing is cut. */
  readonly bedrock: Float32Array;
}

/**
 * One implicit step of dh/dt = −K × area^⅝ × slope (Braun and Willett 2013). Each receiver is solved before the
 * samples that drain to it, so a step of any length is stable and digs no pit.
 */
export function incise(
  heights: Float32Array,
  { order, receivers, runs }: Pick<Drainage, 'order' | 'receivers' | 'runs'>,
  { erodibility, hillslope, areas, bedrock }: Incision,
): void {
  // Apart from the solving, because this goes through memory in order. Roots, unlike `**`, agree in every engine.
  const kept = new Float32Array(heights.length);
  const perArea = 1 / (hillslope * hillslope);
  for (let i = 0; i < kept.length; i++) {
    const root = Math.sqrt(1 + areas[i] * perArea);
    kept[i] = runs[i] / (runs[i] + erodibility * hillslope * root * Math.sqrt(Math.sqrt(root)));
  }
  for (let rank = 0; rank < order.length; rank++) {
    const sample = order[rank];
    const below = heights[receivers[sample]];
    const here = heights[sample];
    if (here <= below) continue;
    const solved = below + (here - below) * kept[sample];
    heights[sample] = solved > bedrock[sample] ? solved : Math.min(here, bedrock[sample]);
  }
}
