import { signal } from '@preact/signals';
import { brushTools } from './brushes';
import { nodeTool } from './objects/node-tool';
import { pathTool } from './objects/path-tool';
import { previewStamps, stampTool } from './objects/stamp-tool';
import { heightTableTool } from './height-table-tool';
import { rulerTool } from './ruler-tool';
import type { Tool } from './tool';

export type ToolCommand = Tool['command'];

/** By the kind of layer that each works on. */
export const objectTools: Readonly<Record<string, Tool>> = { nodes: nodeTool, stamp: stampTool, path: pathTool };

/** As on the tool rail. */
export const toolGroups: readonly (readonly Tool[])[] = [
  brushTools,
  Object.values(objectTools),
  [rulerTool, heightTableTool],
];
export const tools = toolGroups.flat();

export const activeTool = signal(tools[0]);

previewStamps(() => activeTool.value === stampTool);
