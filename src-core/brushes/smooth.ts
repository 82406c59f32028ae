import { gather, grow, newPatch } from '../field/rect';
import { boxBlur } from '../kernels/blur';
import type { Brush } from './brush';
import type { Dab } from './dab';
import type { SculptCanvas } from './sculpt-canvas';

/** The blur's radius as a share of the brush's, so that a large brush removes large bumps. */
const BLUR = 0.1;

/** How far each sample under a dab stands above its surroundings, times `scale`. */
export function bumpsUnder(canvas: SculptCanvas, { touch, weights }: Dab, scale: number): Float32Array {
  const [radiusX, radiusZ] = canvas.grid.cellSize.map((cell) => Math.max(1, (touch.radius * BLUR) / cell));
  const around = canvas.heights(grow(weights, Math.ceil(radiusX), Math.ceil(radiusZ), canvas.grid));
  const bumps = boxBlur(around.data, around.width, radiusX, radiusZ);
  for (let i = 0; i < bumps.length; i++) bumps[i] = scale * (around.data[i] - bumps[i]);
  return gather(weights, [newPatch(around, bumps)]).data;
}

export const smooth: Brush = (canvas) => ({ read: (dab) => bumpsUnder(canvas, dab, -1), write: canvas.add });
