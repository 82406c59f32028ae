import { useSignal } from '@preact/signals';
import type { JSX, TargetedPointerEvent } from 'preact';
import { useMemo } from 'preact/hooks';
import { reframeTerrain } from '../../../src-core/document/reshape';
import { extentOf, MAX_SAMPLES, MIN_SAMPLES, type Grid } from '../../../src-core/field/grid';
import { intersect, isEmpty, sameRect, wholeRect, type Rect } from '../../../src-core/field/rect';
import { clamp } from '../../../src-core/maths';
import { workable } from '../../editor/land';
import { edit, terrain } from '../../editor/session';
import { followDrag } from '../controls/drag';
import { PairRow } from '../controls/fields';
import { formatExtent } from '../format';
import { ReliefMap } from '../ReliefMap';
import { usePreview } from '../use-preview';
import { Dialog } from './Dialog';
import { SamplesRow } from './grid-fields';

const MAP_PIXELS = 300;

interface FrameMapProps {
  readonly grid: Grid;
  readonly frame: Rect;
  readonly onChange: (frame: Rect) => void;
  readonly children: JSX.Element;
}

/** A map of `grid` with a frame on it. Dragging draws a new frame. */
export function FrameMap({ grid, frame, onChange, children }: FrameMapProps): JSX.Element {
  const [left, top] = [Math.min(0, frame.column), Math.min(0, frame.row)];
  const across = (Math.max(grid.width, frame.column + frame.width) - 1 - left) * grid.cellSize[0];
  const down = (Math.max(grid.height, frame.row + frame.height) - 1 - top) * grid.cellSize[1];
  const [scaleX, scaleZ] = grid.cellSize.map((cell) => (cell * MAP_PIXELS) / Math.max(across, down));
  const boxOf = ({ column, row, width, height }: Rect): Record<string, string> => ({
    left: `${(MAP_PIXELS * (1 - across / Math.max(across, down))) / 2 + (column - left) * scaleX}px`,
    top: `${(MAP_PIXELS * (1 - down / Math.max(across, down))) / 2 + (row - top) * scaleZ}px`,
    width: `${(width - 1) * scaleX}px`,
    height: `${(height - 1) * scaleZ}px`,
  });

  const press = (event: TargetedPointerEvent<HTMLElement>): void => {
    const map = event.currentTarget.firstElementChild!.getBoundingClientRect();
    const sampleAt = ({ clientX, clientY }: PointerEvent): [number, number] => [
      Math.round(clamp((clientX - map.left) / map.width, 0, 1) * (grid.width - 1)),
      Math.round(clamp((clientY - map.top) / map.height, 0, 1) * (grid.height - 1)),
    ];
    const from = sampleAt(event);
    const move = (to: PointerEvent): void => {
      const [[column, width], [row, height]] = sampleAt(to).map((at, i) => [
        Math.min(at, from[i]),
        Math.abs(at - from[i]) + 1,
      ]);
      if (Math.min(width, height) >= MIN_SAMPLES) onChange({ column, row, width, height });
    };
    followDrag({ move, finish: () => {}, cancel: () => onChange(frame) });
  };

  return (
    <div class="frame-map" aria-label="Map" role="group" onPointerDown={press}>
      <div style={boxOf(wholeRect(grid))}>{children}</div>
      <div class="frame" style={boxOf(frame)} />
    </div>
  );
}

export function CropDialog(): JSX.Element {
  const shown = useMemo(() => workable(terrain.peek()), []);
  const { grid } = shown;
  const frame = useSignal(wholeRect(grid));
  const preview = usePreview(shown, MAP_PIXELS);
  const { column, row, width, height } = frame.value;
  const misses = isEmpty(intersect(frame.value, wholeRect(grid)));
  const run = (): void => {
    if (sameRect(frame.value, wholeRect(grid))) return;
    edit('Crop or Extend', (now) => reframeTerrain(now, frame.value));
  };
  return (
    <Dialog
      title="Crop or Extend"
      summary={misses ? 'The frame misses the terrain.' : formatExtent(extentOf({ ...grid, width, height }))}
      action={{ label: 'Apply', disabled: misses, run }}
    >
      <FrameMap grid={grid} frame={frame.value} onChange={(next) => (frame.value = next)}>
        <ReliefMap surface={preview} />
      </FrameMap>
      <p class="note">Drag on the map to crop. To extend, type more samples, or start before column or row 0.</p>
      <PairRow
        label="Start at"
        parts={['column', 'row']}
        integer
        min={-MAX_SAMPLES}
        max={MAX_SAMPLES}
        value={[column, row]}
        onChange={([x, z]) => (frame.value = { ...frame.value, column: x, row: z })}
      />
      <SamplesRow value={frame.value} onChange={(size) => (frame.value = { ...frame.value, ...size })} />
    </Dialog>
  );
}
