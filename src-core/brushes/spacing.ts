import type { Point } from '../field/grid';
import { lerp } from '../maths';

/** Where the pointer was on the ground, and when, in milliseconds. */
export interface PointerSample extends Point {
  readonly time: number;
  /** A pen's, from 0 to 1. A mouse has none, and counts as 1. */
  readonly pressure?: number;
}

export interface Place extends Point {
  readonly pressure: number;
}

/**
 * Turns pointer samples into dab positions. Distance and time both count toward the next dab, and the remainder is
 * carried, so the dabs do not depend on how finely the movement was sampled.
 */
export class DabSpacer {
  private last?: Required<PointerSample>;
  private progress = 0;

  /** Dabs are `metres` or `milliseconds` apart, times the brush's scale, which is linear in the pressure. */
  constructor(
    private readonly metres: number,
    private readonly milliseconds: number,
    private readonly scaleAt: (pressure: number) => number,
  ) {}

  advance({ x, z, time, pressure = 1 }: PointerSample): Place[] {
    const from = this.last;
    this.last = { x, z, pressure, time: Math.max(time, from?.time ?? time) };
    if (!from) return [{ x, z, pressure }];

    // Dabs crowd as the brush shrinks. This is the exact integral of 1 / scale along the way.
    const scale = this.scaleAt(from.pressure);
    const growth = this.scaleAt(pressure) / scale - 1;
    const way = Math.hypot(x - from.x, z - from.z) / this.metres + (this.last.time - from.time) / this.milliseconds;
    const steps = (way / scale) * (growth === 0 ? 1 : Math.log1p(growth) / growth);
    const dabs: Place[] = [];
    // The tolerance keeps a dab that is due just as the stroke ends from depending on rounding.
    for (let due = 1 - this.progress; due <= steps + 1e-6; due++) {
      const part = Math.min(1, due / steps);
      const share = growth === 0 ? part : Math.expm1(part * Math.log1p(growth)) / growth;
      dabs.push({
        x: lerp(from.x, x, share),
        z: lerp(from.z, z, share),
        pressure: lerp(from.pressure, pressure, share),
      });
    }
    this.progress += steps - dabs.length;
    return dabs;
  }

  /** Makes the next sample start afresh, as when the pointer comes back from the sky. */
  lift(): void {
    this.last = undefined;
    this.progress = 0;
  }
}
