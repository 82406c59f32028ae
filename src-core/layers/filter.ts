import type { Rect } from '../field/rect';

/** What every filter has in common. One that needs more than the samples beneath it gives its own `reads`. */
export const filter = {
  group: 'filter',
  blend: 'replace',
  reads: (_content: unknown, _grid: unknown, rect: Rect): Rect[] => [rect],
} as const;
