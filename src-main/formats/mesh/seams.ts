import Delatin from 'delatin';
import type { Size } from '../../../src-core/field/grid';
import type { Part } from '../format';

/** A first triangulation that has every sample along each edge that a tile shares, so that no crack can open there. */
export function seamedTin(samples: Float32Array, { width, height }: Size, part?: Part): Delatin {
  if (!part) return new Delatin(samples, width, height);
  const { rect, whole } = part;
  const isSeamColumn = (x: number): boolean =>
    (x === 0 && rect.column > 0) || (x === width - 1 && rect.column + width < whole.grid.width);
  const isSeamRow = (y: number): boolean =>
    (y === 0 && rect.row > 0) || (y === height - 1 && rect.row + height < whole.grid.height);

  // Delatin has no fixed edges, so a triangle that skips samples of a seam is queued as infinitely wrong.
  class Seamed extends Delatin {
    override _findCandidate(...found: number[]): void {
      const triangle = found[6];
      for (let from = 0, to = 4; from < 6; to = from, from += 2) {
        const [x, y, endX, endY] = [found[from], found[from + 1], found[to], found[to + 1]];
        const isOnSeam = (x === endX && isSeamColumn(x)) || (y === endY && isSeamRow(y));
        if (!isOnSeam || Math.abs(endX - x + endY - y) < 2) continue;
        this._candidates[2 * triangle] = (x + endX) >> 1;
        this._candidates[2 * triangle + 1] = (y + endY) >> 1;
        return this._queuePush(triangle, Infinity);
      }
      return super._findCandidate(...found);
    }
  }
  const tin = new Seamed(samples, width, height);
  while (tin.getMaxError() === Infinity) tin.refine();
  return tin;
}
