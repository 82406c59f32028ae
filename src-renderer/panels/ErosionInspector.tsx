import type { JSX } from 'preact';
import { isFrozen } from '../../src-core/evaluate/simulate';
import type { Layer } from '../../src-core/layers/layer';
import { erosionTask, isOutOfDate, resumeErosion, setFrozen } from '../editor/eroding';
import { ToggleRow } from './controls/fields';

export function ErosionInspector({ layer }: { layer: Layer }): JSX.Element {
  const isStale = isOutOfDate(layer);
  return (
    <>
      <fieldset disabled={isStale || !layer.visible}>
        <ToggleRow
          label="Frozen"
          help="Keeps this result, whatever changes beneath, and saves it with the project."
          value={isFrozen(layer)}
          onChange={(frozen) => setFrozen(layer, frozen)}
        />
      </fieldset>
      {isStale && !erosionTask.value && (
        <p class="note warning">
          What you see is out of date. An export will redo it.{' '}
          <button type="button" class="link" onClick={resumeErosion}>
            Redo it now
          </button>
        </p>
      )}
    </>
  );
}
