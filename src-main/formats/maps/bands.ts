import { intersect, type Rect } from '../../../src-core/field/rect';

/** Few enough that Cancel is soon seen, even across the widest grid. */
const BAND_ROWS = 32;

/** Gives the rows of `rect`, counted from its top, from values that `make` works out for a band of them at a time. */
export function bandedRows<Values extends Uint8Array | Float32Array>(
  rect: Rect,
  make: (band: Rect) => Values,
): (row: number) => Values {
  let held: { band: Rect; values: Values } | undefined;
  return (row) => {
    const at = rect.row + row;
    if (!held || at < held.band.row || at >= held.band.row + held.band.height) {
      const band = intersect(rect, { ...rect, row: at - (at % BAND_ROWS), height: BAND_ROWS });
      held = { band, values: make(band) };
    }
    const { band, values } = held;
    const length = values.length / band.height;
    return values.subarray((at - band.row) * length, (at - band.row + 1) * length) as Values;
  };
}
