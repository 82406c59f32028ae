import { useSignalEffect } from '@preact/signals';
import { Table } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { clampToGrid } from '../../src-core/field/surface';
import { placeOf, sampleNear, type Sample } from '../../src-core/measure/sample';
import { land } from '../editor/land';
import { heldSample, hoveredSample, showMeasures, tableBlock, tableCentre, tableSample } from '../editor/measuring';
import { pointer as currentPointer } from '../editor/pointer';
import { grid } from '../editor/session';
import { groundUnder, landUnder, onLand } from './ground';
import { ACCENT, dot, outline, polyline } from './overlay';
import type { Pointer, ScreenPoint, Tool, View } from './tool';

/** Samples that are closer get only the table's border. */
const LEAST_CELL_PIXELS = 6;
/** How far past an edge the pointer still takes the sample on it. */
const EDGE_PIXELS = 12;

function sampleUnder(pointer: Pointer): Sample | undefined {
  const surface = land.value;
  const ground = surface && (landUnder(surface, pointer) ?? groundUnder(surface, pointer, Infinity));
  if (!ground) return undefined;
  const edge = clampToGrid(grid.value, ground);
  const isNear = Math.hypot(edge.x - ground.x, edge.z - ground.z) <= EDGE_PIXELS * pointer.view.metresPerPixel(ground);
  return isNear ? sampleNear(grid.value, edge) : undefined;
}

function hold(pointer: Pointer): void {
  const sample = sampleUnder(pointer);
  if (sample) heldSample.value = tableCentre.value = sample;
}

function drawCells(context: CanvasRenderingContext2D, view: View): void {
  const surface = land.value;
  if (!surface) return;
  const { column, row, width, height } = tableBlock.value;
  const at = (across: number, down: number): ScreenPoint | undefined => {
    const place = placeOf(grid.value, { column: column + across - 0.5, row: row + down - 0.5 });
    return view.project(onLand(surface, clampToGrid(grid.value, place)));
  };
  const chosen = onLand(surface, placeOf(grid.value, tableSample.value));
  const showsCells = Math.min(...grid.value.cellSize) / view.metresPerPixel(chosen) >= LEAST_CELL_PIXELS;
  const lines = new Path2D();
  for (const across of [0, width]) {
    lines.addPath(polyline(Array.from({ length: 2 * height + 1 }, (_, i) => at(across, i / 2))));
  }
  for (const down of [0, height]) {
    lines.addPath(polyline(Array.from({ length: 2 * width + 1 }, (_, i) => at(i / 2, down))));
  }
  outline(context, lines, 'rgb(255 255 255 / 0.85)', 1);
  // Lines between the cells would pass for the mesh, which they cross.
  for (let cell = 0; showsCells && cell < width * height; cell++) {
    const sample = at((cell % width) + 0.5, Math.floor(cell / width) + 0.5);
    if (sample) dot(context, sample, 1.5, '#fff');
  }
  const middle = view.project(chosen);
  if (middle) dot(context, middle, 4, heldSample.value ? ACCENT : '#fff');
}

function TableOptions(): JSX.Element {
  useEffect(() => {
    showMeasures();
    return () => (heldSample.value = undefined);
  }, []);
  useSignalEffect(() => {
    const sample = currentPointer.value && sampleUnder(currentPointer.value);
    if (sample) hoveredSample.value = sample;
  });
  return (
    <button type="button" class="button" disabled={!heldSample.value} onClick={() => (heldSample.value = undefined)}>
      Follow the Cursor
    </button>
  );
}

export const heightTableTool: Tool = {
  command: 'tool.heightTable',
  icon: Table,
  hint: 'Click to hold the table, then type a height. Arrows, Enter and Tab move. Escape lets go.',
  Options: TableOptions,

  press(pointer) {
    showMeasures();
    hold(pointer);
    return { move: (pointers) => hold(pointers.at(-1)!), finish() {}, cancel: () => (heldSample.value = undefined) };
  },

  draw(context, view) {
    drawCells(context, view);
    return 'cell';
  },
};
