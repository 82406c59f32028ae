import type { Range } from '../field/range';
import { lerp, tidy } from '../maths';

/** The heights to base suggestions on. Flat land has no range, so it is given one. */
function reliefOf([low, high]: Range): Range {
  return high - low > 1e-3 ? [low, high] : [low, low + 100];
}

/** The height some share of the way up the land, without needless digits. */
export function heightAtShare(heights: Range, share: number): number {
  const [low, high] = reliefOf(heights);
  const unit = 10 ** (Math.floor(Math.log10(high - low)) - 2);
  return tidy(Math.round(lerp(low, high, share) / unit) * unit, 12);
}

/** A share of the distance from the lowest land to the highest. */
export function shareOfRelief(heights: Range, share: number, digits = 2): number {
  const [low, high] = reliefOf(heights);
  return tidy((high - low) * share, digits);
}
