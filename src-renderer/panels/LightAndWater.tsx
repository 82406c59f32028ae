import type { JSX } from 'preact';
import { MAX_METRES } from '../../src-core/limits';
import { landRange } from '../editor/land';
import { seaLevel, setSeaLevel, toggleSea } from '../editor/sea';
import { LOWEST_SUN, sun } from '../editor/sun';
import { NumberRow, ToggleRow } from './controls/fields';

export function LightAndWater(): JSX.Element {
  const [lowest, highest] = landRange();
  return (
    <>
      <h3>Light and water</h3>
      <NumberRow
        label="Sun direction"
        help="Clockwise from north. Or hold L and drag across the view."
        unit="°"
        min={0}
        max={360}
        value={sun.value.direction}
        onChange={(direction) => (sun.value = { ...sun.value, direction })}
      />
      <NumberRow
        label="Sun elevation"
        help="Above the horizon. Or hold L and drag up and down in the view."
        unit="°"
        min={LOWEST_SUN}
        max={90}
        value={sun.value.elevation}
        onChange={(elevation) => (sun.value = { ...sun.value, elevation })}
      />
      <ToggleRow
        label="Water"
        help="Covers the land below sea level. It is saved with the terrain, and changes no heights."
        value={seaLevel.value !== undefined}
        onChange={toggleSea}
      />
      {seaLevel.value !== undefined && (
        <NumberRow
          label="Sea level"
          unit="m"
          min={-MAX_METRES}
          max={MAX_METRES}
          slider={[Math.floor(lowest), Math.max(Math.ceil(highest), Math.floor(lowest) + 10)]}
          value={seaLevel.value}
          onChange={setSeaLevel}
        />
      )}
    </>
  );
}
