import { computed, effect, signal } from '@preact/signals';
import { spanOf } from '../../src-core/field/grid';
import { clamp, tidy } from '../../src-core/maths';
import { grid, openings } from '../editor/session';

/** The diameter in metres, shared by all brushes and by new pins. */
export const brushSize = signal(1);
export const brushStrength = signal(0.5);
export const brushFalloff = signal(0.9);

export const brushSizeLimits = computed(() => ({
  min: tidy(Math.min(...grid.value.cellSize), 3),
  max: tidy(2 * spanOf(grid.value), 3),
}));

// A size that suits one terrain is useless on another of a different scale.
effect(() => {
  if (openings.value >= 0) setBrushSize(spanOf(grid.peek()) / 6);
});

function setBrushSize(size: number): void {
  const { min, max } = brushSizeLimits.peek();
  brushSize.value = clamp(tidy(size, 2), min, max);
}

export function resizeBrush(factor: number): void {
  setBrushSize(brushSize.value * factor);
}

export function strengthenBrush(change: number): void {
  brushStrength.value = clamp(Math.round((brushStrength.value + change) * 10) / 10, 0.01, 1);
}
