import { RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { makeDab } from '../../src-core/brushes/dab';
import { UNMIRRORED } from '../../src-core/brushes/symmetry';
import { tipImageOf } from '../../src-core/brushes/tips';
import { gather, wholeRect } from '../../src-core/field/rect';
import { tidy } from '../../src-core/maths';
import { chooseShape } from '../editor/importing';
import { attempt } from '../editor/notices';
import { limitParams, penParams, shapeParams, strokeParams } from '../tools/brush-params';
import { brushOptions, brushSettings, changeOptions, DEFAULT_OPTIONS, ownTip } from '../tools/brush-settings';
import { IconButton } from './controls/buttons';
import { ParamFields } from './ParamFields';

const PREVIEW = { width: 128, height: 128, cellSize: [1, 1] } as const;

async function chooseTip(): Promise<void> {
  const file = await chooseShape();
  if (!file) return;
  const { data } = tipImageOf(file.heights);
  ownTip.value = { name: file.name, strengths: Array.from(data, (strength) => tidy(strength, 4)) };
  changeOptions({ tip: 'image' });
}

function TipPreview(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const settings = brushSettings.value;
  useLayoutEffect(() => {
    const half = (PREVIEW.width - 1) / 2;
    const touch = {
      centre: { x: half, z: half },
      radius: settings.tip.square ? half / Math.SQRT2 : half,
      strength: 1,
      angle: (settings.rotation * Math.PI) / 180,
      motion: { x: 0, z: 0 },
    };
    const picture = new ImageData(PREVIEW.width, PREVIEW.height);
    const { data } = gather(wholeRect(PREVIEW), [makeDab(PREVIEW, settings, touch, UNMIRRORED).weights]);
    picture.data.fill(255);
    data.forEach((weight, i) => (picture.data[4 * i + 3] = 255 * weight));
    canvas.current!.getContext('2d')!.putImageData(picture, 0, 0);
  }, [settings]);
  return <canvas ref={canvas} width={PREVIEW.width} height={PREVIEW.height} role="img" aria-label="One dab" />;
}

export function BrushTab(): JSX.Element {
  const values = brushOptions.value;
  const fields = (schemas: Parameters<typeof ParamFields>[0]['schemas']): JSX.Element => (
    <ParamFields
      schemas={schemas}
      values={values}
      onChange={(change) => {
        changeOptions(change);
        if (change.tip === 'image' && !ownTip.value) attempt(chooseTip);
      }}
    />
  );
  return (
    <>
      <div class="brush-tip">
        <TipPreview />
        <div>
          <p class="note">
            {(values.tip === 'image' && ownTip.value?.name) || 'Hold X and drag on the land for size and strength.'}
          </p>
          <button type="button" class="button" onClick={() => attempt(chooseTip)}>
            Tip from Image…
          </button>
        </div>
        <IconButton icon={RotateCcw} label="Reset the brush" onClick={() => changeOptions(DEFAULT_OPTIONS)} />
      </div>
      {fields(shapeParams)}
      <h3>Stroke</h3>
      {fields(strokeParams)}
      <h3>Limits</h3>
      {fields(limitParams)}
      <h3>Pen pressure</h3>
      {fields(penParams)}
    </>
  );
}
