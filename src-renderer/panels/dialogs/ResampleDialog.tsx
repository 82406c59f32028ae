import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { resampleTerrain } from '../../../src-core/document/reshape';
import { extentOf, resizeGrid, type Size } from '../../../src-core/field/grid';
import { edit, grid } from '../../editor/session';
import { formatExtent } from '../format';
import { Dialog } from './Dialog';
import { inProportion, SamplesRow } from './grid-fields';

export function ResampleDialog(): JSX.Element {
  const size = useSignal<Size>(grid.value);
  const run = (): void => edit('Resample', (terrain) => resampleTerrain(terrain, size.value));
  return (
    <Dialog
      title="Resample"
      summary={`Cells of ${formatExtent(resizeGrid(grid.value, size.value).cellSize)}`}
      action={{ label: 'Resample', run }}
    >
      <p class="note">
        The terrain stays {formatExtent(extentOf(grid.value))}, and its layers stay editable. Generators gain detail.
      </p>
      <SamplesRow value={size.value} onChange={(next) => (size.value = inProportion(next, size.value, grid.value))} />
    </Dialog>
  );
}
