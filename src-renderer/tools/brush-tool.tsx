import { computed, signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Brush, StrokeStart } from '../../src-core/brushes/brush';
import { brushRadius, falloffAt, type BrushSettings } from '../../src-core/brushes/dab';
import { SculptCanvas } from '../../src-core/brushes/sculpt-canvas';
import { smooth } from '../../src-core/brushes/smooth';
import { sculptTarget } from '../../src-core/brushes/target';
import { commands } from '../../src-core/contract/commands';
import { replaceLayer, type Terrain } from '../../src-core/document/terrain';
import type { Surface } from '../../src-core/field/surface';
import { evaluator, land, workable } from '../editor/land';
import { begin, grid, selectedLayer } from '../editor/session';
import { NumberField } from '../panels/controls/NumberField';
import { brushGesture, type Painter } from './brush-gesture';
import { brushFalloff, brushSize, brushSizeLimits, brushStrength } from './brush-settings';
import { groundUnder, onLand } from './ground';
import { ACCENT, dot, outline, ringOnLand } from './overlay';
import type { Gesture, Pointer, Tool, View } from './tool';

const FALLOFF_BANDS = 7;

const settings = computed((): BrushSettings => ({
  size: brushSize.value,
  strength: brushStrength.value,
  falloff: brushFalloff.value,
}));

/** The land as the stroke began. Picking the land as it grows would make the brush climb toward the eye. */
const landAtStart = signal<Surface | undefined>(undefined);

export function SizeField({ label }: { label: string }): JSX.Element {
  const { min, max } = brushSizeLimits.value;
  return (
    <NumberField
      inline
      label={label}
      title="The diameter ([ and ])"
      unit="m"
      min={min}
      max={max}
      logarithmic
      value={brushSize.value}
      onChange={(size) => (brushSize.value = size)}
    />
  );
}

function BrushOptions(): JSX.Element {
  return (
    <>
      <SizeField label="Size" />
      <NumberField
        inline
        percent
        label="Strength"
        title="How fast the brush works (- and =)"
        min={0.01}
        max={1}
        value={brushStrength.value}
        onChange={(strength) => (brushStrength.value = strength)}
      />
      <NumberField
        inline
        percent
        label="Falloff"
        title="How much of the brush fades out"
        min={0}
        max={1}
        value={brushFalloff.value}
        onChange={(falloff) => (brushFalloff.value = falloff)}
      />
    </>
  );
}

function drawRing(context: CanvasRenderingContext2D, view: View, pointer: Pointer | undefined): string {
  const surface = land.value;
  const { falloff, strength } = settings.value;
  const radius = brushRadius(settings.value, grid.value);
  const centre = surface && pointer && groundUnder(landAtStart.value ?? surface, pointer, radius);
  if (!centre) return 'default';

  // Discs of rising size add up to the brush's profile.
  context.fillStyle = ACCENT;
  for (let band = 1; band <= FALLOFF_BANDS; band++) {
    const [inner, outer] = [band - 1, band].map((edge) => 1 - falloff + (falloff * edge) / FALLOFF_BANDS);
    context.globalAlpha =
      (0.14 + 0.26 * strength) *
      (falloff === 0 ? 1 / FALLOFF_BANDS : falloffAt(falloff, inner) - falloffAt(falloff, outer));
    context.fill(ringOnLand(view, surface, centre, (radius * (inner + outer)) / 2));
  }
  context.globalAlpha = 1;
  if (falloff > 0)
    outline(
      context,
      ringOnLand(view, surface, centre, radius * (1 - falloff / 2)),
      'rgb(255 255 255 / 0.75)',
      1,
      [4, 5],
    );
  outline(context, ringOnLand(view, surface, centre, radius), '#fff');
  const middle = view.project(onLand(surface, centre));
  if (middle) dot(context, middle, 2, '#fff');
  return 'crosshair';
}

function sculptWith(brush: Brush): StartPainter {
  return (start, stroke) => {
    const { terrain, layerId } = sculptTarget(start, selectedLayer.value?.id);
    const canvas = new SculptCanvas(workable(terrain), layerId, evaluator);
    return { apply: brush(canvas, stroke), snapshot: () => replaceLayer(terrain, canvas.snapshot()) };
  };
}

type StartPainter = (terrain: Terrain, stroke: StrokeStart) => Painter;
type Look = Pick<Tool, 'command' | 'icon' | 'hint'>;

function press(command: Tool['command'], startPainter: StartPainter, pointer: Pointer): Gesture | undefined {
  const surface = land.value;
  const radius = brushRadius(settings.value, grid.value);
  const point = surface && groundUnder(surface, pointer, radius);
  if (!point) return undefined;

  const transaction = begin(commands[command].label);
  const painter = startPainter(transaction.start, { point, invert: pointer.ctrl });
  const gesture = brushGesture(
    transaction,
    settings.value,
    painter,
    (at) => groundUnder(surface, at, 20 * radius),
    pointer,
  );
  landAtStart.value = surface;
  const ending = (how: 'finish' | 'cancel') => (): void => {
    landAtStart.value = undefined;
    gesture[how]();
  };
  return { ...gesture, finish: ending('finish'), cancel: ending('cancel') };
}

/** A tool that paints with the shared brush. */
export function paintingTool(look: Look, startPainter: StartPainter): Tool {
  return {
    ...look,
    Options: BrushOptions,
    draw: drawRing,
    press: (pointer) => press(look.command, startPainter, pointer),
  };
}

/** A tool that sculpts, and smooths while Shift is held. */
export function brushTool(brush: Brush, look: Look): Tool {
  const tool = paintingTool(look, sculptWith(brush));
  return {
    ...tool,
    press: (pointer) => (pointer.shift ? press('tool.smooth', sculptWith(smooth), pointer) : tool.press(pointer)),
  };
}
