import { computed, signal } from '@preact/signals';
import { z } from 'zod';
import { spanOf } from '../../src-core/field/grid';
import { roundStep } from '../viewport/round-step';
import { landRange } from './land';
import { remembered } from './preferences';
import { grid, openings } from './session';

export const showsContours = remembered('contours', z.boolean(), false);
export const showsGrid = remembered('gridLines', z.boolean(), false);
export const showsSteep = remembered('steepSlopes', z.boolean(), false);
export const steepAngle = remembered('steepAngle', z.number().min(1).max(89), 35);

/** In metres. Undefined leaves the choice to the land. */
export const typedContourInterval = signal<number | undefined>(undefined);
export const typedGridSpacing = signal<number | undefined>(undefined);

export const contourInterval = computed(() => {
  const [min, max] = landRange();
  return typedContourInterval.value ?? roundStep((max - min || spanOf(grid.value) / 10) / 16);
});
export const gridSpacing = computed(() => typedGridSpacing.value ?? roundStep(spanOf(grid.value) / 10));

// Lengths that suit one terrain mean nothing on the next.
openings.subscribe(() => (typedContourInterval.value = typedGridSpacing.value = undefined));
