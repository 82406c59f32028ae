import { computed, signal } from '@preact/signals';
import { sameGrid } from '../../src-core/field/grid';
import { clampToGrid } from '../../src-core/field/surface';
import { profileAlong, type Line } from '../../src-core/measure/profile';
import { blockAround, clampSample, withSample, type Sample } from '../../src-core/measure/sample';
import { evaluator, land, workable } from './land';
import { edit, grid, openings } from './session';
import { sideTab } from './side-tab';

const TABLE_SIZE = { width: 5, height: 7 };

export const rulerEnds = signal<Line | undefined>(undefined);
/** How far along the ruler the chart's cursor is, from 0 to 1. */
export const rulerCursor = signal<number | undefined>(undefined);
/** The ruler, kept on a terrain that has been cropped since it was drawn. */
export const ruler = computed((): Line | undefined => {
  const ends = rulerEnds.value;
  return ends && [clampToGrid(grid.value, ends[0]), clampToGrid(grid.value, ends[1])];
});
export const profile = computed(() => land.value && ruler.value && profileAlong(land.value, ruler.value));

/** Whether the land is on a coarser grid than the terrain, so that its heights are not the terrain's own. */
export const isPreview = computed(() => !land.value || !sameGrid(land.value.grid, grid.value));

export const hoveredSample = signal<Sample | undefined>(undefined);
export const heldSample = signal<Sample | undefined>(undefined);
export const tableSample = computed((): Sample => {
  const { width, height } = grid.value;
  return clampSample(grid.value, heldSample.value ?? hoveredSample.value ?? { column: width >> 1, row: height >> 1 });
});
/** The middle of a held table, which stays put while the chosen cell moves inside it. */
export const tableCentre = signal<Sample | undefined>(undefined);
export const tableBlock = computed(() =>
  blockAround(grid.value, (heldSample.value && tableCentre.value) ?? tableSample.value, TABLE_SIZE),
);

/** Chooses a cell, and scrolls the table as little as shows it. */
export function chooseSample(wanted: Sample): void {
  const sample = clampSample(grid.value, wanted);
  const { column, row, width, height } = tableBlock.value;
  const middle = (at: number, start: number, length: number): number =>
    Math.min(at, Math.max(start, at - length + 1)) + (length >> 1);
  tableCentre.value = { column: middle(sample.column, column, width), row: middle(sample.row, row, height) };
  heldSample.value = sample;
}

export function setHeight(sample: Sample, metres: number): void {
  edit('Type a Height', (terrain) => withSample(terrain, sample, metres, evaluator, workable));
}

export function showMeasures(): void {
  sideTab.value = 'Measure';
}

openings.subscribe(() => (rulerEnds.value = rulerCursor.value = undefined));

// Rows and columns mean other places on another grid.
for (const cause of [grid, openings]) cause.subscribe(() => (heldSample.value = hoveredSample.value = undefined));
