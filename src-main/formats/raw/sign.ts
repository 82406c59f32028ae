import type { RawLayout } from '../../../src-core/contract/files';

export const SIGNED_VOID = -32768;
/** A quarter of all levels, between one sample and the next. */
const CLIFF = 16_384;

/**
 * Read as unsigned, signed heights leap wherever they pass 0 or meet a void. Unsigned ones read as signed leap at half
 * their range. Every sample is looked at, since a single one below the sea would be a spike.
 */
export function looksSigned(file: Buffer, { size: [width], byteOrder, bits }: RawLayout): boolean {
  if (bits !== 16) return false;
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const isLittle = byteOrder === 'little';
  let [signedCliffs, unsignedCliffs, hasRelief] = [0, 0, false];
  const compare = (a: number, b: number): void => {
    if (Math.abs((a & 0xffff) - (b & 0xffff)) > CLIFF) unsignedCliffs++;
    if (a === SIGNED_VOID || b === SIGNED_VOID) return;
    if (Math.abs(a - b) > CLIFF) signedCliffs++;
  };
  const rowBytes = 2 * width;
  for (let start = 0; start < file.length; start += rowBytes) {
    let west = view.getInt16(start, isLittle);
    for (let at = start; at < start + rowBytes; at += 2) {
      const here = view.getInt16(at, isLittle);
      const north = start > 0 ? view.getInt16(at - rowBytes, isLittle) : here;
      // Only neighbours whose top bits differ can tell the two readings apart.
      if ((here ^ west) < 0) compare(here, west);
      if ((here ^ north) < 0) compare(here, north);
      // A mask of black and white would be signed heights of 0 and -1.
      hasRelief ||= here > 0 || (here < -1 && here !== SIGNED_VOID);
      west = here;
    }
  }
  return hasRelief && unsignedCliffs > 4 * signedCliffs;
}
