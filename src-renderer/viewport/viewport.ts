import { Engine } from '@babylonjs/core/Engines/engine';
import { Logger } from '@babylonjs/core/Misc/logger';
import { BEST_QUALITY, QualityGovernor, type Quality } from './quality';
import { TerrainScene, type Picture } from './terrain-scene';

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

/** Milliseconds without change after which the view is drawn once more, at its best. */
const SETTLE_TIME = 220;

/** The name of this machine's WebGL 2 renderer, or undefined if it has none. */
export function probeWebGl(): string | undefined {
  const gl = document.createElement('canvas').getContext('webgl2');
  const name = gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return gl ? String(name) : undefined;
}

/** Draws pictures on a canvas, only when they change: quickly while they do, and then at full quality. */
export class Viewport {
  private readonly engine: Engine;
  private readonly scene: TerrainScene;
  private readonly governor: QualityGovernor;
  private picture?: Picture;
  private changed = false;
  private isAnimating = false;
  private lastFrameTime?: number;
  private settleTimer?: number;
  private drawnSize = '';

  constructor(
    private readonly canvas: HTMLCanvasElement,
    renderer: string,
  ) {
    const isSoftware = /swiftshader|llvmpipe|software|basic render/i.test(renderer);
    this.engine = new Engine(canvas, !isSoftware, {
      alpha: true,
      stencil: false,
      audioEngine: false,
      doNotHandleTouchAction: true,
    });
    this.scene = new TerrainScene(this.engine);
    this.governor = new QualityGovernor(isSoftware ? 2 : 0);
    this.engine.onContextRestoredObservable.add(() => {
      this.scene.forgetUploads();
      if (this.picture) this.show(this.picture);
    });
  }

  show(picture: Picture): void {
    this.picture = picture;
    this.changed = true;
    this.canvas.ariaBusy = 'true';
    clearTimeout(this.settleTimer);
    if (!this.isAnimating) requestAnimationFrame((time) => this.onFrame(time));
    this.isAnimating = true;
  }

  /** The view at full quality, with a clear background. */
  takePicture(): Promise<Blob> {
    // The drawing buffer lasts only until this task ends.
    this.draw(BEST_QUALITY);
    return new Promise((resolve, reject) =>
      this.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('the view could not be captured')))),
    );
  }

  private onFrame(time: number): void {
    if (this.lastFrameTime !== undefined) this.governor.record(time - this.lastFrameTime);
    this.lastFrameTime = undefined;
    this.isAnimating = this.changed;
    if (!this.changed) {
      this.settleTimer = window.setTimeout(() => this.settle(), SETTLE_TIME);
      return;
    }
    this.changed = !this.draw(this.governor.quality);
    this.lastFrameTime = time;
    requestAnimationFrame((next) => this.onFrame(next));
  }

  private settle(): void {
    if (this.governor.quality !== BEST_QUALITY) this.draw(BEST_QUALITY);
    this.canvas.ariaBusy = 'false';
  }

  private draw({ coarseness, quadPixels }: Quality): boolean {
    if (!this.picture) return true;
    const { width, height } = this.picture.camera;
    const scaling = coarseness / devicePixelRatio;
    const size = `${width} ${height} ${scaling}`;
    // Setting the level also resizes the canvas, which is costly.
    if (size !== this.drawnSize) this.engine.setHardwareScalingLevel(scaling);
    this.drawnSize = size;
    return this.scene.draw(this.picture, quadPixels);
  }
}
