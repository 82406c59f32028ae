import type { JSX } from 'preact';
import { tidy } from '../../src-core/maths';
import { tooltipOf } from '../editor/accelerators';
import { runCommand } from '../editor/actions';
import { camera, exaggeration, mapCamera, travel } from '../editor/camera';
import { isPlacingFigure } from '../editor/figure';
import { land } from '../editor/land';
import { floorAt } from '../viewport/first-person';
import { roundStep } from '../viewport/round-step';
import { formatMetres } from './format';

const LONGEST_BAR = 90;

function ScaleBar({ metresPerPixel, title }: { metresPerPixel: number; title: string }): JSX.Element {
  const metres = roundStep(metresPerPixel * LONGEST_BAR);
  return (
    <span class="scale-bar" title={title}>
      <i style={{ width: `${metres / metresPerPixel}px` }} />
      {metres >= 1000 ? `${metres / 1000} km` : `${metres} m`}
    </span>
  );
}

function Compass(): JSX.Element {
  return (
    <button
      type="button"
      class="compass"
      aria-label="Compass"
      title={tooltipOf('view.north')}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => runCommand('view.north')}
    >
      <svg viewBox="-18 -18 36 36" style={{ rotate: `${-camera.value.pose.yaw}rad` }} aria-hidden>
        <path class="north" d="M0-16L5-7H-5Z" />
        <path d="M0 15V10M-15 0H-10M15 0H10" />
        <text y="5" transform={`rotate(${(camera.value.pose.yaw * 180) / Math.PI})`}>
          N
        </text>
      </svg>
    </button>
  );
}

/** The compass and scale of the 3D view. */
export function Bearings(): JSX.Element {
  const view = camera.value;
  const middle = land.value && !travel.value && view.anchorAt({ x: view.width / 2, y: view.height / 2 }, land.value);
  const metresPerPixel = middle ? view.metresPerPixel(middle) : 0;
  return (
    <div class="bearings">
      <Compass />
      {metresPerPixel > 0 && <ScaleBar metresPerPixel={metresPerPixel} title="Across the middle of the view" />}
      {exaggeration.value !== 1 && <span class="warning">Heights × {exaggeration.value}</span>}
    </div>
  );
}

export function MapScale(): JSX.Element {
  return (
    <div class="bearings">
      <ScaleBar metresPerPixel={mapCamera.value.scale} title="North is up" />
    </div>
  );
}

export function ModeHint(): JSX.Element | null {
  if (isPlacingFigure.value) return <p class="mode-hint">Click to put the figure down · Esc cancels</p>;
  if (!travel.value || !land.value) return null;
  const { mode, speed } = travel.value;
  const { eye } = camera.value;
  return (
    <p class="mode-hint">
      <b>
        {mode === 'fly' ? 'Flying' : 'Walking'} at {tidy(speed, 2)} m/s,{' '}
        {formatMetres(eye.y - floorAt(land.value, eye))} above the ground
      </b>
      WASD moves · {mode === 'fly' && 'Q sinks, E climbs · '}Drag to look
      <br />
      Shift hurries · Wheel sets speed · Esc goes back
    </p>
  );
}
