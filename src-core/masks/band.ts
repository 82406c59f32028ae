import { smoothstep } from '../maths';

export type BandParams = { from: number; to: number; softness: number };

/** 1 for the values between `from` and `to`, in either order, fading to 0 over `softness` beyond them. */
export function bandWeights(values: Float32Array, { from, to, softness }: BandParams): Float32Array {
  // Rounded as the values are, so that land at exactly a limit is inside.
  const low = Math.fround(Math.min(from, to));
  const high = Math.fround(Math.max(from, to));
  const weights = new Float32Array(values.length);
  for (let i = 0; i < weights.length; i++) {
    weights[i] = smoothstep(-softness, 0, Math.min(values[i] - low, high - values[i]));
  }
  return weights;
}
