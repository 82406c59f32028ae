export const PAETH = 4;

export function paeth(left: number, above: number, corner: number): number {
  const fromLeft = Math.abs(above - corner);
  const fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  return fromLeft <= fromAbove && fromLeft <= fromCorner ? left : fromAbove <= fromCorner ? above : corner;
}

/** One row of a gray PNG. Paeth suits land so well that trying the other filters on each row is not worth its time. */
export function filterRow(levels: Uint16Array, previous: Uint16Array, depth: 8 | 16, out: Uint8Array): void {
  out[0] = PAETH;
  for (let i = 0, at = 1, left = 0, corner = 0; i < levels.length; i++) {
    const level = levels[i];
    const above = previous[i];
    if (depth === 16) out[at++] = (level >> 8) - paeth(left >> 8, above >> 8, corner >> 8);
    out[at++] = level - paeth(left & 255, above & 255, corner & 255);
    left = level;
    corner = above;
  }
}
