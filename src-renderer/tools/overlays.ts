import { drawPathFaults } from './objects/path-lines';
import { drawRuler } from './ruler-tool';

/** Drawn in every view, under the active tool. Each is called again when a signal that it read changes. */
export const overlays = [drawPathFaults, drawRuler];
