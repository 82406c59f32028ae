import { drawPathFaults } from './objects/path-lines';
import type { View } from './tool';

/** Drawn in every view, under the active tool. Each is called again when a signal that it read changes. */
export const overlays: ((context: CanvasRenderingContext2D, view: View) => void)[] = [drawPathFaults];
