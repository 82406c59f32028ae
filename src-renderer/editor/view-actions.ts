import type { TravelMode } from '../viewport/first-person';
import { choose, flip, type Action } from './action';
import { faceNorth, frameTerrain, stepExaggeration, stopTravel, toggleTopView, travel } from './camera';
import { figure, isPlacingFigure } from './figure';
import { showsContours, showsGrid, showsSteep } from './marks';
import { colourMode, drawMode, lightTheme, MAP_MODES, mapMode } from './preferences';
import { startTravel } from './travel';

function travelAction(mode: TravelMode): Action {
  const checked = (): boolean => travel.value?.mode === mode;
  return { run: () => (checked() ? stopTravel() : startTravel(mode)), checked };
}

/** Backs out of placing the figure, flying or walking. Returns whether there was any to leave. */
export function leaveViewMode(): boolean {
  if (isPlacingFigure.value) isPlacingFigure.value = false;
  else if (travel.value) stopTravel();
  else return false;
  return true;
}

export const viewActions = {
  'view.frame': { run: frameTerrain },
  'view.top': { run: toggleTopView },
  'view.north': { run: faceNorth },
  'view.fly': travelAction('fly'),
  'view.walk': travelAction('walk'),
  'view.nextMap': { run: () => (mapMode.value = MAP_MODES[(MAP_MODES.indexOf(mapMode.value) + 1) % MAP_MODES.length]) },
  'map.off': choose(mapMode, 'off'),
  'map.inset': choose(mapMode, 'inset'),
  'map.beside': choose(mapMode, 'beside'),
  'show.contours': flip(showsContours),
  'show.grid': flip(showsGrid),
  'show.steep': flip(showsSteep),
  'view.taller': { run: () => stepExaggeration(1) },
  'view.flatter': { run: () => stepExaggeration(-1) },
  'figure.place': flip(isPlacingFigure),
  'figure.remove': { run: () => (figure.value = undefined), enabled: () => figure.value !== undefined },
  'draw.solid': choose(drawMode, 'solid'),
  'draw.wireframe': choose(drawMode, 'wireframe'),
  'draw.points': choose(drawMode, 'points'),
  'colour.ground': choose(colourMode, 'ground'),
  'colour.tint': choose(colourMode, 'tint'),
  'colour.gray': choose(colourMode, 'gray'),
  'colour.wheel': choose(colourMode, 'wheel'),
  'view.lightTheme': flip(lightTheme),
} satisfies Record<string, Action>;
