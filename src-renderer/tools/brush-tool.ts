import { signal } from '@preact/signals';
import type { Brush, StrokeStart } from '../../src-core/brushes/brush';
import { SculptCanvas } from '../../src-core/brushes/sculpt-canvas';
import { brushRadius, type BrushSettings } from '../../src-core/brushes/settings';
import { smooth } from '../../src-core/brushes/smooth';
import { Stroke } from '../../src-core/brushes/stroke';
import { sculptTarget } from '../../src-core/brushes/target';
import { commands } from '../../src-core/contract/commands';
import { replaceLayer, type Terrain } from '../../src-core/document/terrain';
import type { Point } from '../../src-core/field/grid';
import type { Surface } from '../../src-core/field/surface';
import { evaluator, land, workable } from '../editor/land';
import { begin, grid, selectedLayer } from '../editor/session';
import { adjustBrush, adjustingAt, isAdjustKeyHeld } from './brush-adjust';
import { brushGesture, type Painter } from './brush-gesture';
import { BrushBar } from './brush-options';
import { drawGuides, drawRings, type Scene } from './brush-ring';
import { brushSettings, brushSize, limitsOn } from './brush-settings';
import { groundUnder, landUnder } from './ground';
import type { Gesture, Pointer, Tool } from './tool';

export type StartPainter = (terrain: Terrain, settings: BrushSettings, stroke: StrokeStart) => Painter;

export interface Look extends Pick<Tool, 'command' | 'icon' | 'hint'>, Partial<Pick<Tool, 'Options'>> {
  /** Takes the land under a Ctrl+click, for a brush that has no inverse. */
  readonly pick?: (place: Point) => void;
  /** Draws more than the rings. `start` is where the stroke in progress began. */
  readonly decorate?: (scene: Scene, centre: Point | undefined, start: Point | undefined) => void;
  /** True if it takes no notice of the tip. */
  readonly isRound?: boolean;
}

/** How the stroke in progress began. Picking the land as it grows would make the brush climb toward the eye. */
const started = signal<{ surface: Surface; point: Point } | undefined>(undefined);

function draw(scene: Scene, { decorate, isRound = false }: Look, hovering: Pointer | undefined): string {
  const pointer = adjustingAt.value ?? hovering;
  const radius = brushRadius(brushSize.value, grid.value);
  const centre = pointer && groundUnder(started.value?.surface ?? scene.surface, pointer, radius);
  drawGuides(scene);
  if (centre) drawRings(scene, centre, isRound);
  decorate?.(scene, centre, started.value?.point);
  return isAdjustKeyHeld.value ? 'move' : centre ? 'crosshair' : 'default';
}

/** The sculpt layer that a stroke works on, and the terrain that holds it. */
export function sculptCanvasOn(start: Terrain): { terrain: Terrain; canvas: SculptCanvas } {
  const { terrain, layerId } = sculptTarget(start, selectedLayer.value?.id);
  return { terrain, canvas: new SculptCanvas(workable(terrain), layerId, evaluator) };
}

export function sculptWith(brush: Brush): StartPainter {
  return (start, settings, stroke) => {
    const { terrain, canvas } = sculptCanvasOn(start);
    return {
      drawing: new Stroke(start.grid, settings, brush(canvas, stroke)),
      snapshot: () => replaceLayer(terrain, canvas.snapshot()),
    };
  };
}

function press(command: Tool['command'], startPainter: StartPainter, pointer: Pointer): Gesture | undefined {
  const surface = land.value;
  const radius = brushRadius(brushSize.value, grid.value);
  const point = surface && groundUnder(surface, pointer, radius);
  if (!point) return undefined;

  const settings = { ...brushSettings.value, limits: limitsOn(surface.heights) };
  const transaction = begin(commands[command].label);
  const painter = startPainter(transaction.start, settings, { point, invert: pointer.ctrl });
  const gesture = brushGesture(transaction, painter, (at) => groundUnder(surface, at, 20 * radius), pointer);
  started.value = { surface, point };
  const ending = (how: 'finish' | 'cancel') => (): void => {
    started.value = undefined;
    gesture[how]();
  };
  return { ...gesture, finish: ending('finish'), cancel: ending('cancel') };
}

/** A tool that paints with the shared brush. */
export function paintingTool(look: Look, startPainter: StartPainter): Tool {
  const { command, icon, hint, Options = BrushBar, pick } = look;
  return {
    command,
    icon,
    hint,
    Options,
    draw: (context, view, pointer) =>
      land.value ? draw({ context, view, surface: land.value }, look, pointer) : 'default',
    press(pointer) {
      if (pointer.adjusts) return adjustBrush(pointer);
      if (!pick || !pointer.ctrl) return press(command, startPainter, pointer);
      const place = land.value && landUnder(land.value, pointer);
      if (place) pick(place);
      return undefined;
    },
  };
}

/** A tool that sculpts, and smooths while Shift is held. */
export function sculptingTool(look: Look, startPainter: StartPainter): Tool {
  const tool = paintingTool(look, startPainter);
  return {
    ...tool,
    press: (pointer) => (pointer.shift ? press('tool.smooth', sculptWith(smooth), pointer) : tool.press(pointer)),
  };
}

export function brushTool(brush: Brush, look: Look): Tool {
  return sculptingTool(look, sculptWith(brush));
}
