import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { extentOf, type Grid } from '../../../src-core/field/grid';
import { startFromTemplate, templates, terrainFrom, type Template } from '../../editor/templates';
import { formatExtent } from '../format';
import { ReliefMap } from '../ReliefMap';
import { usePreview } from '../use-preview';
import { Dialog } from './Dialog';
import { CellSizeRow, SamplesRow } from './grid-fields';

function TemplateCard({
  template,
  chosen,
  onChoose,
}: {
  template: Template;
  chosen: boolean;
  onChoose: () => void;
}): JSX.Element {
  const preview = usePreview(
    useMemo(() => terrainFrom(template), [template]),
    129,
  );
  return (
    <label class="card">
      <input type="radio" name="template" checked={chosen} onChange={onChoose} />
      <ReliefMap surface={preview} />
      {template.label}
    </label>
  );
}

export function NewDialog(): JSX.Element {
  const template = useSignal(templates[0]);
  const grid = useSignal<Grid>(terrainFrom(templates[0]).grid);
  const choose = (next: Template): void => {
    if (next.classic || template.value.classic) grid.value = terrainFrom(next).grid;
    template.value = next;
  };
  const create = (): Promise<void> => startFromTemplate(template.value, terrainFrom(template.value, grid.value));
  return (
    <Dialog
      title="New Terrain"
      class="wide"
      summary={formatExtent(extentOf(grid.value))}
      action={{ label: 'Create', run: create }}
    >
      <div class="cards" role="radiogroup" aria-label="Template">
        {templates.map((each) => (
          <TemplateCard
            key={each.label}
            template={each}
            chosen={each === template.value}
            onChoose={() => choose(each)}
          />
        ))}
      </div>
      <SamplesRow value={grid.value} onChange={(size) => (grid.value = { ...grid.value, ...size })} />
      <CellSizeRow value={grid.value.cellSize} onChange={(cellSize) => (grid.value = { ...grid.value, cellSize })} />
    </Dialog>
  );
}
