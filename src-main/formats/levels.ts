import { KnollError } from '../../src-core/errors';
import type { Field } from '../../src-core/field/field';
import { rangeOf, type Range } from '../../src-core/field/range';
import { counted, type Outcome } from './format';

export function checkRange(range: Range): Range {
  if (range[0] < range[1]) return range;
  throw new KnollError(`the range from ${range[0]} to ${range[1]} m does not rise. Put the lower height first`);
}

export function heightOfLevel(level: number, white: number, range: Range): number {
  return range[0] + (level / white) * (range[1] - range[0]);
}

/** A flat terrain is black, in a range that still has a height for other programs to scale by. */
function ownRange(heights: Field): Range {
  const [min, max] = rangeOf(heights);
  return [min, max > min ? max : min + Math.max(1, Math.abs(min) * 1e-6)];
}

/** Turns heights into the whole levels of an image, and keeps account of what that loses. */
export class Quantiser {
  readonly range: Range;
  private maxError = 0;
  private clipped = 0;

  constructor(
    heights: Field,
    private readonly white: number,
    range?: Range,
  ) {
    this.range = range ? checkRange(range) : ownRange(heights);
  }

  quantise(heights: Float32Array, levels: Uint16Array): void {
    const { white, range } = this;
    const low = range[0];
    const scale = white / (range[1] - low);
    let { maxError, clipped } = this;
    for (let i = 0; i < heights.length; i++) {
      let level = Math.floor((heights[i] - low) * scale + 0.5);
      if (level < 0 || level > white) {
        level = level < 0 ? 0 : white;
        if (Math.fround(heightOfLevel(level, white, range)) !== heights[i]) clipped++;
      }
      levels[i] = level;
      const error = Math.abs(Math.fround(heightOfLevel(level, white, range)) - heights[i]);
      if (error > maxError) maxError = error;
    }
    this.maxError = maxError;
    this.clipped = clipped;
  }

  outcome(): Outcome {
    const { range, maxError, clipped } = this;
    const warning = `Clipped ${counted(clipped, 'height')} outside the range of ${range[0]} to ${range[1]} m.`;
    return { range, maxError, warnings: clipped > 0 ? [warning] : [] };
  }
}
