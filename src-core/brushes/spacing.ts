import type { Point } from '../field/grid';
import { lerp } from '../maths';

/** Where the pointer was on the ground, and when, in milliseconds. */
export interface PointerSample extends Point {
  readonly time: number;
}

/** Dabs are this share of the radius apart, close enough that a soft brush leaves no ripple. */
const SPACING = 0.15;
/** Milliseconds between the dabs of a brush that is held still. */
const INTERVAL = 1000 / 30;

/**
 * Turns pointer samples into dab positions. Distance and time both count toward the next dab, and the remainder is
 * carried, so the dabs do not depend on how finely the movement was sampled.
 */
export class DabSpacer {
  private last?: PointerSample;
  private progress = 0;

  constructor(private readonly radius: number) {}

  advance(to: PointerSample): Point[] {
    const from = this.last;
    this.last = { ...to, time: Math.max(to.time, from?.time ?? to.time) };
    if (!from) return [{ x: to.x, z: to.z }];

    const steps =
      Math.hypot(to.x - from.x, to.z - from.z) / (this.radius * SPACING) + (this.last.time - from.time) / INTERVAL;
    const dabs: Point[] = [];
    // The tolerance keeps a dab that is due just as the stroke ends from depending on rounding.
    for (let due = 1 - this.progress; due <= steps + 1e-6; due++) {
      const share = Math.min(1, due / steps);
      dabs.push({ x: lerp(from.x, to.x, share), z: lerp(from.z, to.z, share) });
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
