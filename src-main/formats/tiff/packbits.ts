const NO_OPERATION = 128;

/** Unpacks PackBits, up to `limit` bytes. geotiff's decoder holds each byte as a plain number, and fails on a large strip. */
export function unpackPackBits(packed: Uint8Array, limit: number): Uint8Array {
  const out = new Uint8Array(limit);
  let written = 0;
  for (let read = 0; read + 1 < packed.length && written < limit;) {
    const header = packed[read++];
    if (header < NO_OPERATION) {
      const run = packed.subarray(read, read + Math.min(header + 1, limit - written));
      out.set(run, written);
      read += run.length;
      written += run.length;
    } else if (header > NO_OPERATION) {
      out.fill(packed[read++], written, (written += 257 - header));
    }
  }
  return out.subarray(0, written);
}
