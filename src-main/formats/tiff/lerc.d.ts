declare module 'lerc' {
  interface Decoded {
    readonly pixels: readonly (Float32Array | Float64Array | Int32Array | Int16Array | Uint8Array)[];
    /** 0 where a pixel has no value. */
    readonly mask?: Uint8Array | null;
  }
  const Lerc: { decode(blob: ArrayBuffer, options: { returnPixelInterleavedDims: boolean }): Decoded };
  export default Lerc;
}
