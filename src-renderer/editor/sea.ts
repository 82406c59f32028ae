import { computed } from '@preact/signals';
import { lerp, tidy } from '../../src-core/maths';
import type { Action } from './action';
import { landRange } from './land';
import { adjust, edit, terrain, type Phase } from './session';
import { sideTab } from './side-tab';

export const seaLevel = computed(() => terrain.value.seaLevel);

export function setSeaLevel(metres: number, phase: Phase): void {
  adjust('Sea Level', phase, (before) => ({ ...before, seaLevel: metres }));
}

/** Land that crosses zero has its coast there. Any other is flooded a quarter of the way up. */
function firstSeaLevel(): number {
  const [min, max] = landRange();
  if (min < 0 && max > 0) return 0;
  return tidy(min === max ? min + 1 : lerp(min, max, 0.25), 4);
}

export function toggleSea(): void {
  if (seaLevel.value === undefined) edit('Add Water', (dry) => ({ ...dry, seaLevel: firstSeaLevel() }));
  else edit('Remove Water', (wet) => ({ ...wet, seaLevel: undefined }));
}

export function showSeaLevel(): void {
  if (seaLevel.value === undefined) toggleSea();
  sideTab.value = 'View';
  // The tab is drawn before the next frame.
  requestAnimationFrame(() => document.querySelector<HTMLElement>('input[aria-label="Sea level"]')?.focus());
}

export const seaAction: Action = { run: toggleSea, checked: () => seaLevel.value !== undefined };
