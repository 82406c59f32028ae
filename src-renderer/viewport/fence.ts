/** Tells whether the GPU has done all that it was given, without waiting for it. */
export class Fence {
  private sync: WebGLSync | null = null;

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** A lost context has no status, and counts as idle. */
  get isBusy(): boolean {
    const { gl, sync } = this;
    return sync !== null && gl.getSyncParameter(sync, gl.SYNC_STATUS) === gl.UNSIGNALED;
  }

  place(): void {
    this.gl.deleteSync(this.sync);
    this.sync = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.gl.flush();
  }

  /** For when the context has been replaced. */
  forget(): void {
    this.sync = null;
  }
}
