import { rangeOf } from '../../../src-core/field/range';
import { wholeRect } from '../../../src-core/field/rect';
import type { Encoder } from '../format';
import { slopeRows } from '../slopes';
import { bytePng } from './write';

/** OpenGL's convention: red is east, green is north, which is up in the image, and blue is the sky. */
export const encodeNormalMap: Encoder = (surface, { part }, task) => {
  const slopesOf = slopeRows(part ?? { whole: surface, rect: wholeRect(surface.grid) });
  const paint = (row: number, rgb: Uint8Array): void => {
    const { east, south } = slopesOf(row);
    for (let i = 0; i < east.length; i++) {
      const scale = 127.5 / Math.sqrt(east[i] * east[i] + south[i] * south[i] + 1);
      rgb[3 * i] = 128 - east[i] * scale;
      rgb[3 * i + 1] = 128 + south[i] * scale;
      rgb[3 * i + 2] = 128 + scale;
    }
  };
  return {
    chunks: bytePng(surface.grid, 3, paint, task),
    outcome: () => ({ range: rangeOf(surface.heights), maxError: 0, warnings: [] }),
  };
};
