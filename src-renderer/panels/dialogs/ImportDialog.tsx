import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { ReadOptions } from '../../../src-core/contract/files';
import { extentOf, spanOf, type Grid, type Pair } from '../../../src-core/field/grid';
import { rangeOf, type Range } from '../../../src-core/field/range';
import { sameRect, wholeRect, type Rect } from '../../../src-core/field/rect';
import { anyMetres } from '../../../src-core/layers/params';
import { MAX_SAMPLES } from '../../../src-core/limits';
import { lerp, tidy } from '../../../src-core/maths';
import { finishImport, pendingImport, readImport, type Import } from '../../editor/importing';
import { grid as openGrid } from '../../editor/session';
import type { FileContent } from '../../editor/transfer';
import { ChoiceRow, NumberRow, PairRow, ToggleRow } from '../controls/fields';
import { formatExtent, formatMetres } from '../format';
import { ReliefMap } from '../ReliefMap';
import { usePreview } from '../use-preview';
import { Dialog } from './Dialog';
import { FrameMap, MAP_PIXELS } from './FrameMap';
import { CellSizeRow } from './grid-fields';
import { Findings, LayoutFields } from './import-findings';
import { useReading, type Layout } from './use-import';

/** What the user has set. The rest follows from the file. */
interface Choices {
  readonly as: Import['as'];
  readonly cellSize?: Pair;
  readonly range?: Range;
  readonly heightScale: number;
  readonly deterrace: boolean;
  /** In the samples of the preview, which may be flipped and reduced. */
  readonly frame?: Rect;
}

/** How many times wider than at 1 m a cell a file of unknown scale should start. */
function likelyScale({ terrain: { grid, layers }, report }: FileContent, as: Import['as']): number {
  if (report.statesScale) return 1;
  if (as === 'layer') return tidy(spanOf(openGrid.value) / 2 / spanOf(grid), 2);
  // Real elevations on cells of 1 m would be a needle. A small matrix is taken as it is.
  const [min, max] = rangeOf(layers[0].fields.heights!);
  const steepness = (max - min) / spanOf(grid);
  return steepness > 1 && grid.width * grid.height > 64 ** 2 ? tidy(6 * steepness, 1) : 1;
}

/** The choices as options, with the grid and the heights that they will give. */
function resolve(
  { terrain, report }: FileContent,
  layout: Layout,
  choices: Choices,
): { options: ReadOptions & { cellSize: Pair }; grid: Grid; heights: Range } {
  const { reducedBy = 1, sourceSize = [terrain.grid.width, terrain.grid.height] } = report;
  const fit = likelyScale({ terrain, report }, choices.as);
  const scaled = ([a, b]: Pair, factor: number): Pair => [tidy(a * factor, 12), tidy(b * factor, 12)];
  const cellSize = choices.cellSize ?? scaled(terrain.grid.cellSize, fit / reducedBy);
  const range =
    report.range &&
    (choices.range ??
      scaled(report.range, report.guessedRange ? (cellSize[0] * reducedBy) / terrain.grid.cellSize[0] : 1));

  const frame = choices.frame ?? wholeRect(terrain.grid);
  const along = (start: number, count: number, shown: number, source: number, flipped = false): Pair => {
    const first = (flipped ? shown - start - count : start) * reducedBy;
    return [first, Math.min(count * reducedBy, source - first)];
  };
  const [column, width] = along(frame.column, frame.width, terrain.grid.width, sourceSize[0], layout.flipX);
  const [row, height] = along(frame.row, frame.height, terrain.grid.height, sourceSize[1], layout.flipZ);
  const crop = sameRect(frame, wholeRect(terrain.grid)) ? undefined : ([column, row, width, height] as const);
  const reduce = Math.ceil(Math.max(width, height) / MAX_SAMPLES);

  const convert = (metres: number): number =>
    range
      ? lerp(...range, (metres - report.range![0]) / (report.range![1] - report.range![0]))
      : metres * choices.heightScale;
  const [a, b] = rangeOf(terrain.layers[0].fields.heights!).map(convert);
  return {
    options: {
      ...layout,
      cellSize,
      range,
      crop,
      deterrace: choices.deterrace && report.isTerraced,
      heightScale: range ? undefined : choices.heightScale,
    },
    grid: { width: Math.ceil(width / reduce), height: Math.ceil(height / reduce), cellSize: scaled(cellSize, reduce) },
    heights: [Math.min(a, b), Math.max(a, b)],
  };
}

/** Asks for what a file does not say about itself. */
export function ImportDialog(): JSX.Element {
  const job = useMemo(() => pendingImport.peek()!, []);
  // The file's heights may be large, and are not needed once the dialog is gone.
  useEffect(
    () => () => {
      if (pendingImport.peek() === job) pendingImport.value = undefined;
    },
    [job],
  );
  const layout = useSignal<Layout>({});
  const state = useSignal<Choices>({ as: job.as, heightScale: 1, deterrace: false });
  const choices = state.value;
  const choose = (part: Partial<Choices>): void => void (state.value = { ...state.value, ...part });
  const reading = useReading(job, job.content, layout.value);
  const { terrain, report } = reading.content;
  const { options, grid, heights } = resolve(reading.content, reading.layout, choices);
  const { range, cellSize } = options;
  const fault = reading.fault ?? (range && range[0] >= range[1] ? 'Black must be lower than white.' : undefined);
  const preview = usePreview(terrain, MAP_PIXELS);

  const changeLayout = (part: Layout): void => {
    layout.value = { ...layout.value, ...part };
    choose({ frame: undefined });
  };
  const run = async (): Promise<void> => {
    const chosen = { ...job, as: choices.as };
    await finishImport(chosen, await readImport(chosen, options));
  };
  const summary = `${grid.width} × ${grid.height} samples · ${formatExtent(extentOf(grid))}${options.crop ? '' : ` · ${heights.map(formatMetres).join(' to ')}`}`;
  const layoutProps = { report, layout: layout.value, change: changeLayout };
  return (
    <Dialog
      title={job.pasted ? 'Paste Heights' : `Open ${job.file.name}`}
      class="import"
      summary={summary}
      action={{
        label: choices.as === 'layer' ? 'Import' : 'Open',
        disabled: fault !== undefined || reading.layout !== layout.value,
        run,
      }}
    >
      <div>
        <FrameMap
          grid={{ ...terrain.grid, cellSize }}
          frame={choices.frame ?? wholeRect(terrain.grid)}
          onChange={(frame) => choose({ frame })}
        >
          <ReliefMap surface={preview} label="Preview" />
        </FrameMap>
        <p class="note">
          North is up. Drag on the map to crop.{' '}
          {options.crop && (
            <button type="button" class="link" onClick={() => choose({ frame: undefined })}>
              Take all
            </button>
          )}
        </p>
      </div>
      <div class="column">
        <ChoiceRow
          label="Bring in as"
          options={{ terrain: 'A new terrain', layer: 'A layer of this terrain' }}
          value={choices.as}
          onChange={(as) => choose({ as })}
        />
        <LayoutFields {...layoutProps} />
        <CellSizeRow value={cellSize} onChange={(value) => choose({ cellSize: value })} />
        {range ? (
          <PairRow
            label="Range"
            help="The heights of black and of white."
            parts={['black', 'white']}
            {...anyMetres}
            value={range}
            onChange={(value) => choose({ range: value })}
          />
        ) : (
          <NumberRow
            label="Height scale"
            help="Metres for each unit in the file, such as 0.3048 for feet."
            unit="×"
            min={-1e6}
            max={1e6}
            slider={[0, 10]}
            value={choices.heightScale}
            onChange={(heightScale) => choose({ heightScale })}
          />
        )}
        <ToggleRow
          label="Flip west, east"
          value={layout.value.flipX ?? false}
          onChange={(flipX) => changeLayout({ flipX })}
        />
        <ToggleRow
          label="Flip north, south"
          value={layout.value.flipZ ?? false}
          onChange={(flipZ) => changeLayout({ flipZ })}
        />
        <Findings {...layoutProps} deterrace={choices.deterrace} onDeterrace={(deterrace) => choose({ deterrace })} />
        {fault && (
          <p class="note error" role="alert">
            {fault}
          </p>
        )}
      </div>
    </Dialog>
  );
}
