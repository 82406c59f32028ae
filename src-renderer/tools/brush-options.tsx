import type { Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import type { NumberSpec } from '../../src-core/layers/params';
import { withKeys } from '../editor/accelerators';
import { Select } from '../panels/controls/fields';
import { NumberField } from '../panels/controls/NumberField';
import {
  brushOptions,
  brushSize,
  brushSizeLimits,
  brushStrength,
  changeOptions,
  MOST_COPIES,
  SYMMETRIES,
  symmetry,
} from './brush-settings';

type SettingProps = NumberSpec & { label: string; title: string; setting: Signal<number>; percent?: boolean };

export function SettingField({ setting, ...field }: SettingProps): JSX.Element {
  return <NumberField inline {...field} value={setting.value} onChange={(value) => (setting.value = value)} />;
}

export function SizeField({ label }: { label: string }): JSX.Element {
  const title = withKeys('The diameter', 'brush.smaller', 'brush.larger');
  return (
    <SettingField label={label} title={title} unit="m" {...brushSizeLimits.value} logarithmic setting={brushSize} />
  );
}

function StrengthField(): JSX.Element {
  const title = `${withKeys('How fast the brush works', 'brush.weaker', 'brush.stronger')}. Or hold X and drag up`;
  return <SettingField label="Strength" title={title} percent min={0.01} max={1} setting={brushStrength} />;
}

export function FalloffField(): JSX.Element {
  return (
    <NumberField
      inline
      percent
      label="Falloff"
      title="How much of the brush fades out"
      min={0}
      max={1}
      value={brushOptions.value.falloff}
      onChange={(falloff) => changeOptions({ falloff })}
    />
  );
}

export function SymmetryFields(): JSX.Element {
  const { mode, count } = symmetry.value;
  return (
    <div class="symmetry">
      <Select
        label="Symmetry"
        options={SYMMETRIES}
        value={mode}
        onChange={(to) => (symmetry.value = { mode: to, count })}
      />
      {mode === 'radial' && (
        <NumberField
          label="Copies"
          title="The number of copies"
          prefix="×"
          integer
          min={2}
          max={MOST_COPIES}
          value={count}
          onChange={(to) => (symmetry.value = { mode, count: to })}
        />
      )}
    </div>
  );
}

/** A brush's own setting takes the place of the falloff, which the Brush tab has too. */
export function BrushBar({ children }: { children?: ComponentChildren }): JSX.Element {
  return (
    <>
      <SizeField label="Size" />
      <StrengthField />
      {children ?? <FalloffField />}
      <SymmetryFields />
    </>
  );
}
