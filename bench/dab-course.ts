import type { Vector } from '../src-core/field/pick';
import { medianTime } from './measure';

export const SIDE = 2049;
export const RADIUS = 64;

export const DIRECTION = { x: 0, y: -0.7, z: -1 };
/** The dabs land along a line that meets the borders of tiles and chunks in every way, as a stroke does. */
export const EYES = Array.from({ length: 64 }, (_, i): Vector => ({ x: 300 + 21 * i, y: 1400, z: 2400 + 13 * i }));

/** The mean time of a dab, in the median round. */
export async function timeDabs(dab: (eye: Vector) => void, eyes: readonly Vector[], rounds: number): Promise<number> {
  return (await medianTime(() => eyes.forEach(dab), rounds)) / eyes.length;
}

export function hillAt(column: number, row: number): number {
  return 30 * Math.sin(column / 90) * Math.cos(row / 70);
}
