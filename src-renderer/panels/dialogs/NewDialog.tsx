import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { extentOf, type Grid } from '../../../src-core/field/grid';
import { startTerrain } from '../../editor/files';
import { formatExtent } from '../format';
import { Dialog } from './Dialog';
import { CellSizeRow, SamplesRow } from './grid-fields';

export function NewDialog(): JSX.Element {
  const grid = useSignal<Grid>({ width: 513, height: 513, cellSize: [4, 4] });
  return (
    <Dialog
      title="New Terrain"
      summary={formatExtent(extentOf(grid.value))}
      action={{ label: 'Create', run: () => startTerrain({ grid: grid.value, layers: [] }) }}
    >
      <SamplesRow value={grid.value} onChange={(size) => (grid.value = { ...grid.value, ...size })} />
      <CellSizeRow value={grid.value.cellSize} onChange={(cellSize) => (grid.value = { ...grid.value, cellSize })} />
    </Dialog>
  );
}
