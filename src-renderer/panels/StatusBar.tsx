import type { JSX } from 'preact';
import { extentOf } from '../../src-core/field/grid';
import { heightAt, slopeAt } from '../../src-core/field/surface';
import { keysText } from '../editor/accelerators';
import { task } from '../editor/busy';
import { erosionTask } from '../editor/eroding';
import { catchingUp } from '../editor/gesture';
import { land, landRange, refinement } from '../editor/land';
import { pointer } from '../editor/pointer';
import { grid } from '../editor/session';
import { landUnder } from '../tools/ground';
import { activeTool } from '../tools/tools';
import { formatExtent, formatMetres } from './format';

function Reading({ label, value }: { label: string; value: string }): JSX.Element {
  return (
    <span class="reading">
      {label}{' '}
      <output aria-label={`${label} under the cursor`} aria-live="off">
        {value}
      </output>
    </span>
  );
}

/** The land under the cursor, or all of it while the cursor is elsewhere. */
function Readings(): JSX.Element | null {
  const surface = land.value;
  const ground = surface && pointer.value && landUnder(surface, pointer.value);
  if (!surface) return null;
  if (!ground) {
    return (
      <span class="reading">
        Heights{' '}
        <output aria-label="Range of heights" aria-live="off">
          {landRange().map(formatMetres).join(' to ')}
        </output>
      </span>
    );
  }
  return (
    <>
      <Reading label="x" value={formatMetres(ground.x)} />
      <Reading label="z" value={formatMetres(ground.z)} />
      <Reading label="Height" value={formatMetres(heightAt(surface, ground))} />
      <Reading label="Slope" value={`${Math.round(slopeAt(surface, ground))}°`} />
    </>
  );
}

function Activity(): JSX.Element {
  const running = task.value ?? catchingUp.value ?? erosionTask.value;
  const share = running?.share ?? refinement.value;
  if (share === undefined) return <span class="hint">{keysText(activeTool.value.hint)}</span>;
  const label = running?.label ?? 'Refining';
  return (
    <span class="activity">
      <progress aria-label={label} value={share} />
      {label}
      {running && (
        <button type="button" class="link" onClick={() => running.cancel()}>
          Cancel
        </button>
      )}
    </span>
  );
}

export function StatusBar(): JSX.Element {
  const { width, height } = grid.value;
  return (
    <footer class="status">
      <Activity />
      <Readings />
      <span class="grid-size" title="Samples, and the ground that they cover">
        {width} × {height} · {formatExtent(extentOf(grid.value))}
      </span>
    </footer>
  );
}
