import { Ruler } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Point } from '../../src-core/field/grid';
import { clampToGrid } from '../../src-core/field/surface';
import { outlineOf, pointAlong } from '../../src-core/measure/profile';
import { placeOf, sampleNear } from '../../src-core/measure/sample';
import { land } from '../editor/land';
import { profile, ruler, rulerCursor, rulerEnds, showMeasures } from '../editor/measuring';
import { grid } from '../editor/session';
import { formatMetres } from '../panels/format';
import { groundUnder, onLand } from './ground';
import { ACCENT, dot, outline, polyline, tag } from './overlay';
import { isDrag, pixelsApart, type Pointer, type ScreenPoint, type Tool, type View } from './tool';

const GRAB_PIXELS = 10;
const LINE_PARTS = 200;

/** A pointer past an edge gives the edge. */
function placeUnder(pointer: Pointer): Point | undefined {
  const ground = land.value && groundUnder(land.value, pointer, Infinity);
  if (!ground) return undefined;
  return pointer.shift ? placeOf(grid.value, sampleNear(grid.value, ground)) : clampToGrid(grid.value, ground);
}

/** 0 for the start, 1 for the end and -1 for neither. */
function endUnder({ view, screen }: Pointer): number {
  const surface = land.value;
  if (!surface || !ruler.value) return -1;
  return ruler.value.findLastIndex((end) => {
    const at = view.project(onLand(surface, end));
    return at && pixelsApart(at, screen) <= GRAB_PIXELS;
  });
}

export function drawRuler(context: CanvasRenderingContext2D, view: View): void {
  const [surface, line, measured] = [land.value, ruler.value, profile.value];
  if (!surface || !line || !measured) return;
  const at = (share: number): ScreenPoint | undefined => view.project(onLand(surface, pointAlong(line, share)));
  const shares = outlineOf(measured, LINE_PARTS).map(({ distance }) => distance && distance / measured.levelDistance);
  outline(context, polyline(shares.map(at)), '#fff', 2);
  ['A', `B · ${formatMetres(measured.levelDistance)}`].forEach((text, share) => {
    const end = at(share);
    if (!end) return;
    dot(context, end, 4.5, '#fff');
    tag(context, { x: end.x - 4, y: end.y - 16 }, text);
  });
  const cursor = rulerCursor.value === undefined ? undefined : at(rulerCursor.value);
  if (cursor) dot(context, cursor, 5.5, ACCENT);
}

function RulerOptions(): JSX.Element {
  useEffect(showMeasures, []);
  return (
    <button type="button" class="button" disabled={!ruler.value} onClick={() => (rulerEnds.value = undefined)}>
      Clear
    </button>
  );
}

export const rulerTool: Tool = {
  command: 'tool.ruler',
  icon: Ruler,
  hint: 'Drag between two places to measure. Drag an end to move it. Shift snaps to samples.',
  Options: RulerOptions,

  press(start) {
    const before = ruler.value;
    const end = endUnder(start);
    const fixed = end < 0 ? placeUnder(start) : before?.[1 - end];
    if (!fixed) return undefined;
    showMeasures();
    let isDragging = false;
    return {
      move(pointers) {
        const pointer = pointers.at(-1)!;
        isDragging ||= isDrag(start, pointer);
        const place = isDragging && placeUnder(pointer);
        if (place) rulerEnds.value = end === 0 ? [place, fixed] : [fixed, place];
      },
      finish() {},
      cancel: () => (rulerEnds.value = before),
    };
  },

  draw: (_context, _view, pointer) => (pointer && endUnder(pointer) >= 0 ? 'move' : 'crosshair'),
};
