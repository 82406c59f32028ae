import type { RawLayout } from '../../../src-core/contract/files';
import { MAX_METRES, MAX_SOURCE_SAMPLES, MIN_SAMPLES } from '../../../src-core/limits';
import { SIGNED_VOID } from './sign';

const MAX_ASPECT = 16;
const PROBES = 4096;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
/** Far above the roughness of noise, which is about 4. */
const NONSENSE = 100;

export interface Rated {
  readonly layout: RawLayout;
  readonly roughness: number;
}

/** Gives the sample at an index. A float that is infinite or near the end of its range marks a void. */
export function sampler(file: Buffer, { bits, byteOrder, signed }: RawLayout): (index: number) => number {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const isLittle = byteOrder === 'little';
  if (bits === 8) return (index) => file[index];
  if (bits === 16 && signed) {
    return (index) => {
      const value = view.getInt16(2 * index, isLittle);
      return value === SIGNED_VOID ? NaN : value;
    };
  }
  if (bits === 16) return (index) => view.getUint16(2 * index, isLittle);
  return (index) => {
    const value = view.getFloat32(4 * index, isLittle);
    return Math.abs(value) < 3e38 ? value : NaN;
  };
}

/** How much the land bends from sample to sample, as a share of its relief, so that depths can be compared. */
function roughnessOf(file: Buffer, layout: RawLayout): number {
  const sample = sampler(file, layout);
  const [width, height] = layout.size;
  const inner = width * (height - 2);
  const heights: number[] = [];
  let [bend, absurd] = [0, 0];
  for (let probe = 0; probe < Math.min(PROBES, inner); probe++) {
    const at = width + (inner <= PROBES ? probe : Math.floor(((probe * GOLDEN) % 1) * inner));
    const here = sample(at);
    if (Math.abs(here) > MAX_METRES || (here !== 0 && Math.abs(here) < 1e-20)) absurd++;
    const across = at % width > 0 && at % width < width - 1 ? sample(at - 1) + sample(at + 1) - 2 * here : 0;
    const local = Math.abs(across) + Math.abs(sample(at - width) + sample(at + width) - 2 * here);
    if (Number.isNaN(local)) continue;
    bend += local;
    heights.push(here);
  }
  if (heights.length === 0 || absurd > heights.length / 20) return NONSENSE;
  const mean = heights.reduce((sum, value) => sum + value) / heights.length;
  const relief = heights.reduce((sum, value) => sum + Math.abs(value - mean), 0);
  // Of two that are as smooth, the squarer is likelier.
  return ((bend / relief || 0) + 1e-6) * (1 + 0.05 * Math.abs(Math.log2(width / height)));
}

/** Each byte order of one size. */
export function rate(file: Buffer, size: RawLayout['size'], bits: RawLayout['bits']): Rated[] {
  const orders = bits === 8 ? (['little'] as const) : (['little', 'big'] as const);
  return orders.map((byteOrder) => {
    const layout = { size, byteOrder, bits };
    // The sign is settled later, and must not count against the right size or byte order.
    const asSigned = bits === 16 ? roughnessOf(file, { ...layout, signed: true }) : Infinity;
    return { layout, roughness: Math.min(roughnessOf(file, layout), asSigned) * (byteOrder === 'big' ? 1.01 : 1) };
  });
}

/** Every layout that fits the file's length, smoothest first. */
export function rankLayouts(file: Buffer, depths: readonly RawLayout['bits'][]): Rated[] {
  const rated: Rated[] = [];
  for (const bits of depths) {
    const count = file.length / (bits / 8);
    for (let width = MIN_SAMPLES; width <= Math.min(MAX_SOURCE_SAMPLES, count / MIN_SAMPLES); width++) {
      const height = count / width;
      const fits = Number.isInteger(height) && height <= MAX_SOURCE_SAMPLES;
      if (fits && Math.max(width / height, height / width) <= MAX_ASPECT)
        rated.push(...rate(file, [width, height], bits));
    }
  }
  return rated.toSorted((a, b) => a.roughness - b.roughness);
}
