import type { ReadonlySignal } from '@preact/signals';
import type { Size } from '../../src-core/field/grid';
import type { Surface } from '../../src-core/field/surface';
import { camera, mapCamera, travel } from '../editor/camera';
import { changeSpeed } from '../editor/travel';
import type { ScreenPoint, View } from '../tools/tool';
import { lookedAround } from '../viewport/first-person';
import {
  bySteps,
  navigateByWheel,
  navigateMapByWheel,
  startMapNavigation,
  startNavigation,
  wheelFactor,
  type Navigation,
} from '../viewport/navigation';

/** One of the two views of the land, and how the mouse moves it. */
export interface Pane {
  readonly view: ReadonlySignal<View & Size>;
  /** Undefined leaves the press to the tool. */
  startNavigation(surface: Surface, event: PointerEvent, start: ScreenPoint): Navigation | undefined;
  turnWheel(surface: Surface, event: WheelEvent, at: ScreenPoint): void;
}

export const perspectivePane: Pane = {
  view: camera,
  startNavigation(surface, event, start) {
    const orbit = travel.value ? undefined : startNavigation(camera, surface, event, start);
    if (!travel.value && !orbit) return undefined;
    const look = bySteps(start, (dx, dy) => (camera.value = lookedAround(camera.value, dx, dy)));
    // Flying or walking can begin or end in the middle of a drag.
    return (to) => (orbit ? !travel.value && orbit(to) : travel.value && look(to));
  },
  turnWheel(surface, event, at) {
    if (travel.value) changeSpeed(1 / wheelFactor(event));
    else navigateByWheel(camera, surface, event, at);
  },
};

export const mapPane: Pane = {
  view: mapCamera,
  startNavigation: (_surface, event, start) => startMapNavigation(mapCamera, event, start),
  turnWheel: (surface, event, at) => navigateMapByWheel(mapCamera, surface, event, at),
};
