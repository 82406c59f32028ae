import { PaintRoller } from 'lucide-preact';
import type { JSX } from 'preact';
import { Stroke } from '../../src-core/brushes/stroke';
import { KnollError } from '../../src-core/errors';
import { MaterialCanvas } from '../../src-core/materials/paint';
import { chosenMaterial, materialIndex, materials, materialsIn } from '../editor/materials';
import { Select } from '../panels/controls/fields';
import { BrushBar } from './brush-options';
import { paintingTool } from './brush-tool';

function MaterialOptions(): JSX.Element {
  return (
    <BrushBar>
      <div class="material-choice">
        <Select
          label="Material to paint"
          options={Object.fromEntries(materials.value.map(({ name }, index) => [index, name]))}
          value={String(materialIndex.value)}
          onChange={(index) => (chosenMaterial.value = Number(index))}
        />
      </div>
    </BrushBar>
  );
}

export const materialTool = paintingTool(
  {
    command: 'tool.material',
    icon: PaintRoller,
    hint: 'Drag to paint the chosen material. Ctrl gives the land back to the rules.',
    Options: MaterialOptions,
  },
  (start, settings, { invert }) => {
    const list = materialsIn(start);
    const { name, visible } = list[materialIndex.value];
    if (!visible && !invert)
      throw new KnollError(`"${name}" is hidden. Show it in the Materials tab, or choose another`);
    const canvas = new MaterialCanvas(list, start.grid, invert ? undefined : materialIndex.value);
    const changesNothing = invert && !list.some(({ fields }) => fields.paint);
    return {
      drawing: new Stroke(start.grid, settings, canvas.effect()),
      snapshot: () => (changesNothing ? start : { ...start, materials: canvas.snapshot() }),
    };
  },
);
