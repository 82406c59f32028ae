import type { JSX } from 'preact';
import type { RawLayout, ReadReport } from '../../../src-core/contract/files';
import { MAX_SOURCE_SAMPLES } from '../../../src-core/limits';
import { asSentence } from '../../editor/notices';
import { ChoiceRow, PairRow } from '../controls/fields';
import { BYTE_ORDERS } from './grid-fields';
import type { Layout } from './use-import';

const ENCODINGS = { none: 'Brightness', 'terrain-rgb': 'Terrain-RGB (Mapbox)', terrarium: 'Terrarium' };

export interface LayoutProps {
  readonly report: ReadReport;
  readonly layout: Layout;
  readonly change: (part: Layout) => void;
}

function describe({ size, bits, byteOrder }: RawLayout): string {
  return `${size.join(' × ')}, ${bits}-bit${bits > 8 ? ` ${byteOrder}-endian` : ''}`;
}

/** How to make heights of a file's bytes or colours, where the file leaves that open. */
export function LayoutFields({ report: { raw, hasColour }, layout, change }: LayoutProps): JSX.Element {
  const likely = new Map(raw?.likely.map((each) => [describe(each), each]));
  return (
    <>
      {raw && (
        <>
          <ChoiceRow<string>
            label="Likely layouts"
            help="The layouts that fit the file's length, smoothest first."
            options={Object.fromEntries([...likely.keys(), describe(raw.used)].map((text) => [text, text]))}
            value={describe(raw.used)}
            onChange={(text) => change({ rawSize: likely.get(text)?.size, byteOrder: likely.get(text)?.byteOrder })}
          />
          <PairRow
            label="Samples"
            parts={['width', 'height']}
            integer
            min={2}
            max={MAX_SOURCE_SAMPLES}
            value={layout.rawSize ?? raw.used.size}
            onChange={(rawSize) => change({ rawSize })}
          />
          <ChoiceRow
            label="Byte order"
            options={BYTE_ORDERS}
            value={layout.byteOrder ?? raw.used.byteOrder}
            onChange={(byteOrder) => change({ byteOrder })}
          />
        </>
      )}
      {(hasColour || layout.encoding) && (
        <ChoiceRow
          label="Heights are"
          options={ENCODINGS}
          value={layout.encoding ?? 'none'}
          onChange={(key) => change({ encoding: key === 'none' ? undefined : key })}
        />
      )}
    </>
  );
}

interface FindingsProps extends LayoutProps {
  readonly deterrace: boolean;
  readonly onDeterrace: (wanted: boolean) => void;
}

/** What Knoll noticed in the file, each with its repair. */
export function Findings({ report, layout, change, deterrace, onDeterrace }: FindingsProps): JSX.Element {
  const likely = layout.encoding ? undefined : report.likelyEncoding;
  // The command line's advice names flags, for which this dialog has controls.
  const warnings = report.warnings.filter((warning) => !/ --[a-z]/.test(warning));
  return (
    <>
      {likely && (
        <p class="finding">
          These colours look like {ENCODINGS[likely]} heights.
          <button type="button" class="button" onClick={() => change({ encoding: likely })}>
            Decode them
          </button>
        </p>
      )}
      {report.isTerraced && !likely && (
        <label class="finding">
          It has only 256 levels, so slopes will be terraced. Remove the steps?
          <input
            type="checkbox"
            class="switch"
            aria-label="Remove the steps"
            checked={deterrace}
            onChange={(event) => onDeterrace(event.currentTarget.checked)}
          />
        </label>
      )}
      {warnings.map((warning) => (
        <p key={warning} class="finding">
          {asSentence(warning)}
        </p>
      ))}
    </>
  );
}
