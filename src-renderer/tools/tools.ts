import { signal } from '@preact/signals';
import { brushTools } from './brushes';
import { nodeTool } from './node-tool';
import type { Tool } from './tool';

export type ToolCommand = Tool['command'];

/** As on the tool rail. */
export const toolGroups: readonly (readonly Tool[])[] = [brushTools, [nodeTool]];
export const tools = toolGroups.flat();

export const activeTool = signal(tools[0]);
