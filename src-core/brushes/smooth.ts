import { gather, grow, newPatch } from '../field/rect';
import { boxBlur } from '../kernels/blur';
import type { Brush } from './brush';

/** The blur's radius as a share of the brush's, so that a large brush removes large bumps. */
const BLUR = 0.1;

export const smooth: Brush = (canvas) => (dab) => {
  const { weights } = dab;
  const [radiusX, radiusZ] = canvas.grid.cellSize.map((cell) => Math.max(1, (dab.radius * BLUR) / cell));
  const around = canvas.heights(grow(weights, Math.ceil(radiusX), Math.ceil(radiusZ), canvas.grid));
  const blurred = gather(weights, [newPatch(around, boxBlur(around.data, around.width, radiusX, radiusZ))]).data;
  const heights = gather(weights, [around]).data;
  canvas.add(
    newPatch(
      weights,
      weights.data.map((weight, i) => weight * (blurred[i] - heights[i])),
    ),
  );
};
