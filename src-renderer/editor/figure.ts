import { signal } from '@preact/signals';
import type { Point } from '../../src-core/field/grid';
import { openings } from './session';

/** Where the figure of human size stands. It belongs to the view, and is not saved. */
export const figure = signal<Point | undefined>(undefined);
/** Whether the next click puts it down. */
export const isPlacingFigure = signal(false);

openings.subscribe(() => (figure.value = undefined));
