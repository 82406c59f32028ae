import type { Brush } from './brush';

export function setHeight(height: number): Brush {
  return (canvas) => ({ read: () => Math.fround(height), write: canvas.pull });
}
