declare module 'delatin' {
  export default class Delatin {
    constructor(heights: Float32Array, width: number, height: number);
    /** The column and row of each vertex. */
    readonly coords: number[];
    readonly triangles: number[];
    /** Adds a vertex at the sample that is farthest from the mesh. */
    refine(): void;
    getMaxError(): number;
  }
}
