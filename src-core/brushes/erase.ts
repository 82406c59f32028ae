import type { Brush } from './brush';

/** Takes the layer's brush work away, back to the land beneath. */
export const erase: Brush = (canvas) => ({ read: () => 0, write: canvas.restore });
