import type { Brush } from './brush';
import { bumpsUnder, smooth } from './smooth';

/** The share of a bump that a dab at full strength adds to it. */
const GAIN = 0.25;

/** Heightens crests and deepens creases. It reads the land as the stroke began: feeding on itself would grow spikes. */
export const sharpen: Brush = (canvas, start) => {
  if (start.invert) return smooth(canvas, start);
  const before = canvas.fresh();
  return { read: (dab) => bumpsUnder(before, dab, GAIN), write: canvas.add };
};
