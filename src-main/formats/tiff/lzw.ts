const [CLEAR, END, FIRST_FREE, CODES] = [256, 257, 258, 4096];

/**
 * Unpacks TIFF's LZW, up to `limit` bytes. geotiff's decoder builds an array for each code and one of plain numbers
 * for the whole strip, which is slow and fails on a large one. Here a code is a stretch of the output so far.
 */
export function unpackLzw(packed: Uint8Array, limit: number): Uint8Array {
  const out = new Uint8Array(limit);
  const [starts, lengths] = [new Int32Array(CODES), new Int32Array(CODES)];
  let [read, written, held, heldBits, bits, next] = [0, 0, 0, 0, 9, FIRST_FREE];
  while (written < limit) {
    for (; heldBits < bits && read < packed.length; heldBits += 8) held = (held << 8) | packed[read++];
    if (heldBits < bits) break;
    heldBits -= bits;
    const code = (held >>> heldBits) & ((1 << bits) - 1);
    if (code === END) break;
    if (code === CLEAR) {
      [bits, next] = [9, FIRST_FREE];
      continue;
    }
    if (code >= next) throw new Error('an LZW code is not valid');
    const start = written;
    if (code < CLEAR) out[written++] = code;
    else for (let from = starts[code], end = from + lengths[code]; from < end; from++) out[written++] = out[from];
    if (next === CODES) continue;
    // The new code is this stretch and the byte that will follow it.
    starts[next] = start;
    lengths[next++] = written - start + 1;
    if (next === 1 << bits && bits < 12) bits++;
  }
  return out.subarray(0, written);
}
