import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Range } from '../../src-core/field/range';
import { kindOf } from '../../src-core/layers/kinds';
import { camera } from '../editor/camera';
import { land } from '../editor/land';
import { takePicture } from '../editor/picture';
import { pointer } from '../editor/pointer';
import { colourMode, drawMode, lightTheme } from '../editor/preferences';
import { terrain } from '../editor/session';
import { overlays } from '../tools/overlays';
import { activeTool } from '../tools/tools';
import { Viewport } from '../viewport/viewport';
import { connectInput } from './viewport-input';

/** The wheel spans a lone generator's own range, so that its colours hold still while it drifts. */
function wheelRange(): Range | undefined {
  const [only, ...others] = terrain.peek().layers.filter((layer) => layer.visible);
  return only && others.length === 0 ? kindOf(only).wheelRange?.(only.params) : undefined;
}

function showLand(canvas: HTMLCanvasElement, renderer: string): void {
  const viewport = new Viewport(canvas, renderer);
  takePicture.value = () => viewport.takePicture();
  effect(() => {
    const appearance = { draw: drawMode.value, colour: colourMode.value, lightTheme: lightTheme.value };
    const colourRange = appearance.colour === 'wheel' ? wheelRange() : undefined;
    if (land.value)
      viewport.show({ surface: land.value, mask: land.value.mask, camera: camera.value, appearance, colourRange });
  });
}

/** Tools draw on a canvas of their own, so that moving the mouse does not draw the land again. */
function showTool(canvas: HTMLCanvasElement): void {
  const context = canvas.getContext('2d')!;
  effect(() => {
    const [width, height] = [camera.value.width, camera.value.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    for (const draw of overlays) draw(context, camera.value);
    canvas.style.cursor = activeTool.value.draw(context, camera.value, pointer.value);
  });
}

export function ViewportPanel({ renderer }: { renderer: string }): JSX.Element {
  const landCanvas = useRef<HTMLCanvasElement>(null);
  const toolCanvas = useRef<HTMLCanvasElement>(null);

  // The panel lives as long as the window, so nothing needs to be undone.
  useLayoutEffect(() => {
    const overlay = toolCanvas.current!;
    showLand(landCanvas.current!, renderer);
    landCanvas.current!.tabIndex = -1;
    showTool(overlay);
    connectInput(overlay);
    new ResizeObserver(() => (camera.value = camera.value.resized(overlay.clientWidth, overlay.clientHeight))).observe(
      overlay,
    );
  }, [renderer]);

  return (
    <>
      <canvas ref={landCanvas} class="land" role="img" aria-label="The land" aria-busy="true" />
      <canvas ref={toolCanvas} class="overlay" role="application" aria-label="Viewport" tabIndex={-1} />
    </>
  );
}
