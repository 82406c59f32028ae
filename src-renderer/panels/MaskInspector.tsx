import type { JSX } from 'preact';
import { maskKeys } from '../../src-core/document/recipe';
import { maskKindOf, maskKinds } from '../../src-core/layers/kinds';
import type { Layer, Mask } from '../../src-core/layers/layer';
import { runCommand } from '../editor/actions';
import { showsMask } from '../editor/land';
import { changeLayer } from '../editor/layers';
import { withMask } from '../editor/masks';
import { grid, type Phase } from '../editor/session';
import { ChoiceRow, ToggleRow } from './controls/fields';
import { ParamFields } from './ParamFields';

const KINDS = { none: 'None', ...Object.fromEntries(maskKinds.map(({ kind, label }) => [kind, label])) };

export function MaskInspector({ layer }: { layer: Layer }): JSX.Element {
  const { id, mask } = layer;
  const choose = (kind: string): void => {
    changeLayer('Change Mask', id, (now) => withMask(now, kind === 'none' ? undefined : kind, grid.value));
    showsMask.value = true;
    if (kind === 'painted') runCommand('tool.mask');
  };
  const change = (part: Partial<Mask>, label: string, phase: Phase): void => {
    changeLayer(label, id, (now) => ({ mask: { ...now.mask!, ...part } }), phase);
    showsMask.value = true;
  };
  return (
    <>
      <ChoiceRow<string>
        label="Mask"
        help="Limits where the layer acts."
        options={KINDS}
        value={mask?.kind ?? 'none'}
        onChange={choose}
      />
      {mask && (
        <>
          <ParamFields
            schemas={maskKindOf(mask).params}
            values={mask.params}
            onChange={(part, label, phase) => change({ params: { ...mask.params, ...part } }, label, phase)}
          />
          <ParamFields schemas={maskKeys} values={{ invert: mask.invert }} onChange={change} />
          <ToggleRow
            label="Show on land"
            help="Red is where the layer acts."
            value={showsMask.value}
            onChange={(shows) => (showsMask.value = shows)}
          />
        </>
      )}
    </>
  );
}
