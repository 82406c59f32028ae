import type { Brush } from './brush';

/** Metres that a dab at full strength adds for each metre of radius, so that hills have one shape at any size. */
const RISE = 0.045;

export const raise: Brush = (canvas, { invert }) => ({
  read: ({ touch }) => touch.radius * (invert ? -RISE : RISE),
  write: canvas.add,
});

export const lower: Brush = (canvas, start) => raise(canvas, { ...start, invert: !start.invert });
