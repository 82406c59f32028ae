import { offsetIn } from '../field/rect';
import { bilinear, samplePosition } from '../field/surface';
import { pinAnchor } from '../kernels/pins';
import type { Brush } from './brush';

/** Levels the land to the height at which the stroke began. */
export const flatten: Brush = (canvas, { point }) => {
  const around = canvas.heights(pinAnchor(point, canvas.grid));
  const height = bilinear(
    (column, row) => around.data[offsetIn(around, column, row)],
    ...samplePosition(canvas.grid, point),
  );
  return (dab) => canvas.pull(dab.weights, Math.fround(height));
};
