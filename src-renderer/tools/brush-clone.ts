import { signal } from '@preact/signals';
import { Copy } from 'lucide-preact';
import { clone, cloneShift } from '../../src-core/brushes/clone';
import { brushRadius } from '../../src-core/brushes/settings';
import { KnollError } from '../../src-core/errors';
import type { Point } from '../../src-core/field/grid';
import { grid, openings } from '../editor/session';
import { label } from './brush-ring';
import { brushSize } from './brush-settings';
import { brushTool } from './brush-tool';
import { ACCENT, outline, ringOnLand } from './overlay';

const source = signal<Point | undefined>(undefined);

openings.subscribe(() => (source.value = undefined));

export const cloneTool = brushTool(
  (canvas, start) => {
    if (!source.value) throw new KnollError('first Ctrl+click the land that you want to copy');
    return clone(source.value)(canvas, start);
  },
  {
    command: 'tool.clone',
    icon: Copy,
    hint: 'Ctrl+click the land to copy, then drag where the copy goes.',
    pick: (place) => (source.value = place),
    decorate(scene, centre, start) {
      if (!source.value) return;
      const shift = start && cloneShift(grid.value, start, source.value);
      const place = shift && centre ? { x: centre.x + shift.x, z: centre.z + shift.z } : source.value;
      const ring = ringOnLand(scene.view, scene.surface, place, brushRadius(brushSize.value, grid.value));
      outline(scene.context, ring, ACCENT, 1.5, [4, 5]);
      label(scene, place, 'Source');
    },
  },
);
