import { KnollError } from '../errors';
import { fieldToArray, type Field } from '../field/field';
import { rangeOf } from '../field/range';
import { newPatch, wholeRect, type Patch } from '../field/rect';
import { resampleField } from '../field/resample';
import { boxBlur } from '../kernels/blur';
import { clamp, lerp, seededRandom, smoothstep } from '../maths';
import { patchOf, valueBetween } from './sampling';

/** Samples along each side of a tip's image. */
export const TIP_SIDE = 128;
export const TIP_RECT = wholeRect({ width: TIP_SIDE, height: TIP_SIDE });

export interface Tip {
  /** Whether it fades toward the sides of a square, and not toward a circle. */
  readonly square: boolean;
  /** Strengths from 0 to 1 over `TIP_RECT`. */
  readonly image?: Patch;
}

/** Draws a tip from a function of places from 0 to 1. */
function drawn(strength: (u: number, v: number) => number): Tip {
  return { square: false, image: patchOf(TIP_RECT, (i, j) => strength(i / (TIP_SIDE - 1), j / (TIP_SIDE - 1))) };
}

/** Random values on a lattice, eased between. */
function blotches(seed: number, columns: number, rows = columns): (u: number, v: number) => number {
  const lattice = patchOf(wholeRect({ width: columns + 1, height: rows + 1 }), seededRandom(seed));
  const eased = (at: number): number => Math.floor(at) + smoothstep(0, 1, at % 1);
  return (u, v) => valueBetween(lattice, eased(u * columns), eased(v * rows));
}

function crags(): Tip {
  const octaves = [4, 9, 19].map((cells) => blotches(cells, cells));
  return drawn((u, v) =>
    octaves.reduce((sum, octave, i) => sum + ((1 - Math.abs(2 * octave(u, v) - 1)) ** 2 * 4) / 7 / 2 ** i, 0),
  );
}

function streaks(): Tip {
  const lines = blotches(5, 2, 18);
  return drawn((u, v) => smoothstep(0.2, 0.9, lines(u, v)));
}

function boulders(): Tip {
  const random = seededRandom(11);
  const stones = Array.from({ length: 30 }, () => [random(), random(), lerp(0.05, 0.12, random())]);
  return drawn((u, v) =>
    stones.reduce((top, [x, z, size]) => Math.max(top, (size - ((u - x) ** 2 + (v - z) ** 2) / size) / 0.12), 0),
  );
}

export const TIPS = {
  round: (): Tip => ({ square: false }),
  square: (): Tip => ({ square: true }),
  crags,
  streaks,
  boulders,
};

/** A tip's image from a picture or a heightmap: its lowest value does nothing, and its highest has full strength. */
export function tipImageOf(picture: Field): Patch {
  const [low, high] = rangeOf(picture);
  if (low === high) throw new KnollError('the image is one shade all over, so it has no shape to paint with');
  // Shrinking by way of a blurred, larger copy keeps fine grain from turning into false patterns.
  const scale = (4 * TIP_SIDE) / Math.max(picture.width, picture.height);
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(4, Math.round(side * scale)));
  const large = newPatch(
    wholeRect({ width, height }),
    boxBlur(fieldToArray(resampleField(picture, { width, height })), width, 1.5, 1.5),
  );
  const middle = (TIP_SIDE - 1) / 2;
  return patchOf(TIP_RECT, (i, j) => {
    const [across, down] = [4 * (i - middle), 4 * (j - middle)];
    if (Math.abs(across) > width / 2 || Math.abs(down) > height / 2) return 0;
    const value = valueBetween(large, (width - 1) / 2 + across, (height - 1) / 2 + down);
    return clamp((value - low) / (high - low), 0, 1);
  });
}
