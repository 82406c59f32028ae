import type { Brush } from './brush';
import { setHeight } from './set-height';

/** Levels the land to the height at which the stroke began. */
export const flatten: Brush = (canvas, start) => setHeight(canvas.heightAt(start.point))(canvas, start);
