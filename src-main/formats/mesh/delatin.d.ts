declare module 'delatin' {
  export default class Delatin {
    constructor(heights: Float32Array, width: number, height: number);
    /** The column and row of each vertex. */
    readonly coords: number[];
    readonly triangles: number[];
    /** Adds a vertex at the sample that is farthest from the mesh. */
    refine(): void;
    getMaxError(): number;
    /** Not public: the column and row at which each triangle would be split. */
    readonly _candidates: number[];
    /** Not public: takes the column and row of three corners, then the triangle's number. */
    _findCandidate(...found: number[]): void;
    _queuePush(triangle: number, error: number): void;
  }
}
