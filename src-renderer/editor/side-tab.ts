import { signal } from '@preact/signals';

/** The label of the sidebar's open tab. */
export const sideTab = signal('Layer');
