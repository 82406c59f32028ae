import { computed } from '@preact/signals';
import type { Range } from '../../src-core/field/range';
import { kindOf } from '../../src-core/layers/kinds';
import { camera, mapCamera } from '../editor/camera';
import { land } from '../editor/land';
import { contourInterval, gridSpacing, showsContours, showsGrid, showsSteep, steepAngle } from '../editor/marks';
import { cover } from '../editor/materials';
import { colourMode, drawMode, lightTheme, mapMode, type Appearance } from '../editor/preferences';
import { seaLevel } from '../editor/sea';
import { terrain } from '../editor/session';
import { sun } from '../editor/sun';
import type { Picture } from '../viewport/terrain-scene';

export const showsMap = computed(() => mapMode.value !== 'off');

/** The wheel spans a lone generator's own range, so that its colours hold still while it drifts. */
function wheelRange(): Range | undefined {
  const [only, ...others] = terrain.peek().layers.filter((layer) => layer.visible);
  return only && others.length === 0 ? kindOf(only).wheelRange?.(only.params) : undefined;
}

/** What the 3D view and the map have in common. */
const subject = computed((): Omit<Picture, 'camera'> | undefined => {
  const appearance: Appearance = {
    draw: drawMode.value,
    colour: colourMode.value,
    lightTheme: lightTheme.value,
    contourInterval: showsContours.value ? contourInterval.value : undefined,
    gridSpacing: showsGrid.value ? gridSpacing.value : undefined,
    steepAngle: showsSteep.value ? steepAngle.value : undefined,
  };
  const colourRange = appearance.colour === 'wheel' ? wheelRange() : undefined;
  return (
    land.value && {
      surface: land.value,
      cover: cover.value!,
      mask: land.value.mask,
      appearance,
      colourRange,
      sun: sun.value,
      seaLevel: seaLevel.value,
    }
  );
});

export const perspectivePicture = computed(
  (): Picture | undefined => subject.value && { ...subject.value, camera: camera.value },
);

export const mapPicture = computed((): Picture | undefined => {
  const shown = showsMap.value ? subject.value : undefined;
  return shown && { ...shown, camera: mapCamera.value, appearance: { ...shown.appearance, draw: 'solid' } };
});
