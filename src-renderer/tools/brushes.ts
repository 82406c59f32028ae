import { ArrowDownToLine, ArrowUpFromLine, FoldVertical, Waves } from 'lucide-preact';
import { flatten } from '../../src-core/brushes/flatten';
import { lower, raise } from '../../src-core/brushes/raise';
import { smooth } from '../../src-core/brushes/smooth';
import { brushTool } from './brush-tool';
import { maskTool } from './mask-tool';
import type { Tool } from './tool';

export const brushTools: readonly Tool[] = [
  brushTool(raise, {
    command: 'tool.raise',
    icon: ArrowUpFromLine,
    hint: 'Drag to raise the land. Ctrl lowers it, and Shift smooths it.',
  }),
  brushTool(lower, {
    command: 'tool.lower',
    icon: ArrowDownToLine,
    hint: 'Drag to lower the land. Ctrl raises it, and Shift smooths it.',
  }),
  brushTool(smooth, { command: 'tool.smooth', icon: Waves, hint: 'Drag to soften bumps and edges.' }),
  brushTool(flatten, {
    command: 'tool.flatten',
    icon: FoldVertical,
    hint: 'Drag to level the land to the height where you press.',
  }),
  maskTool,
];
