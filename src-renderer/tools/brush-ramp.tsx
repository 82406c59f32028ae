import { TriangleRight } from 'lucide-preact';
import { Ramp } from '../../src-core/brushes/ramp';
import { replaceLayer } from '../../src-core/document/terrain';
import { heightAt } from '../../src-core/field/surface';
import { formatMetres } from '../panels/format';
import { FalloffField, SizeField, SymmetryFields } from './brush-options';
import { label, lineOnLand } from './brush-ring';
import { sculptCanvasOn, sculptingTool } from './brush-tool';
import { outline } from './overlay';

export const rampTool = sculptingTool(
  {
    command: 'tool.ramp',
    icon: TriangleRight,
    hint: 'Drag from one place to another to join them with an even slope.',
    isRound: true,
    Options: () => (
      <>
        <SizeField label="Width" />
        <FalloffField />
        <SymmetryFields />
      </>
    ),
    decorate(scene, end, start) {
      if (!start || !end) return;
      const run = Math.hypot(end.x - start.x, end.z - start.z);
      if (run === 0) return;
      const rise = heightAt(scene.surface, end) - heightAt(scene.surface, start);
      outline(scene.context, lineOnLand(scene, [start, end]), '#fff');
      const halfway = { x: (start.x + end.x) / 2, z: (start.z + end.z) / 2 };
      label(scene, halfway, `${formatMetres(run)} at ${((100 * rise) / run).toFixed(1)} %`);
    },
  },
  (start, settings, { point }) => {
    const { terrain, canvas } = sculptCanvasOn(start);
    const ramp = new Ramp(canvas, settings, point);
    return { drawing: ramp, snapshot: () => replaceLayer(terrain, ramp.snapshot()) };
  },
);
