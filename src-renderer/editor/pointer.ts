import { computed, signal } from '@preact/signals';
import type { Pointer } from '../tools/tool';
import { camera } from './camera';

/** The pointer while it is over the viewport and not moving the camera. */
export const hovering = signal<Omit<Pointer, 'view'> | undefined>(undefined);

export const pointer = computed((): Pointer | undefined => hovering.value && { ...hovering.value, view: camera.value });
