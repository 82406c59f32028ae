import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { writeFormats, type WriteOptions } from '../../../src-core/contract/files';
import { anyMetres } from '../../../src-core/layers/params';
import { exportTerrain, lastExport } from '../../editor/exporting';
import { landRange } from '../../editor/land';
import { grid } from '../../editor/session';
import { ChoiceRow, PairRow, ToggleRow } from '../controls/fields';
import { Dialog } from './Dialog';
import { SamplesRow } from './grid-fields';

const FORMAT_LABELS = Object.fromEntries(
  Object.entries(writeFormats).flatMap(([format, { label }]) => (format === 'knoll' ? [] : [[format, label]])),
);

export function ExportDialog(): JSX.Element {
  const options = useSignal<WriteOptions>(lastExport.value?.options ?? { format: 'png16' });
  const change = (part: Partial<WriteOptions>): void => void (options.value = { ...options.value, ...part });
  const { format, size, range } = options.value;
  const [min, max] = landRange();
  return (
    <Dialog title="Export" action={{ label: 'Export…', run: () => exportTerrain(options.value) }}>
      <ChoiceRow
        label="Format"
        options={FORMAT_LABELS}
        value={format}
        onChange={(value) => change({ format: value, range: undefined })}
      />
      <SamplesRow
        value={size ? { width: size[0], height: size[1] } : grid.value}
        onChange={({ width, height }) => change({ size: [width, height] })}
      />
      {format.startsWith('png') && (
        <ToggleRow
          label="Fit the range"
          help="Black is the lowest point, and white the highest."
          value={!range}
          onChange={(fits) => change({ range: fits ? undefined : [Math.floor(min), Math.floor(max) + 1] })}
        />
      )}
      {range && (
        <PairRow
          label="Range"
          parts={['black', 'white']}
          {...anyMetres}
          value={range}
          onChange={(value) => change({ range: value })}
        />
      )}
    </Dialog>
  );
}
