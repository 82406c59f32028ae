import { clamp, smoothstep } from '../maths';
import { boxBlur } from './blur';

/** The last two round off the creases that a wide blur leaves where it is held to its level. */
const RADII = [1, 3, 7, 14, 24, 3, 1];
/** How far, in steps, a blurred height may leave its level before it counts wholly as a misfit. */
const FULL_MISFIT = 0.1;
/** The shares of misfits around a sample between which a blur fades from trusted to ignored. */
const TRUSTED = 0.005;
const IGNORED = 0.08;

/** The farthest sample that can change a result: each radius blurs the heights, and then their misfits. */
export const DETERRACE_REACH = 2 * RADII.reduce((sum, radius) => sum + radius);

/**
 * Estimates the heights that were rounded to `levels`, which lie `step` apart.
 * It blurs ever more widely, and takes each blur only where the land around would still round to its levels.
 * So wide terraces get a wide blur, and cliffs, peaks and rough ground get little or none.
 */
export function removeSteps(levels: Float32Array, width: number, step: number): Float32Array {
  const result = levels.slice();
  const misfits = new Float32Array(levels.length);
  const half = step / 2;
  for (const radius of RADII) {
    const blurred = boxBlur(result, width, radius, radius);
    for (let i = 0; i < levels.length; i++) {
      misfits[i] = clamp((Math.abs(blurred[i] - levels[i]) - half) / (FULL_MISFIT * step), 0, 1);
    }
    const doubt = boxBlur(misfits, width, radius, radius);
    for (let i = 0; i < levels.length; i++) {
      const fitting = clamp(blurred[i], levels[i] - half, levels[i] + half);
      result[i] += (fitting - result[i]) * (1 - smoothstep(TRUSTED, IGNORED, doubt[i]));
    }
  }
  return result;
}
