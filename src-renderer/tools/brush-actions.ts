import type { Action } from '../editor/action';
import { resizeBrush, strengthenBrush } from './brush-settings';

export const brushActions = {
  'brush.smaller': { run: () => resizeBrush(1 / 1.2), duringGesture: true },
  'brush.larger': { run: () => resizeBrush(1.2), duringGesture: true },
  'brush.weaker': { run: () => strengthenBrush(-0.1), duringGesture: true },
  'brush.stronger': { run: () => strengthenBrush(0.1), duringGesture: true },
} satisfies Record<string, Action>;
