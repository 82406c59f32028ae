import { choose, flip, type Action } from './action';
import { frameTerrain, toggleTopView } from './camera';
import { colourMode, drawMode, lightTheme } from './preferences';

export const viewActions = {
  'view.frame': { run: frameTerrain },
  'view.top': { run: toggleTopView },
  'draw.solid': choose(drawMode, 'solid'),
  'draw.wireframe': choose(drawMode, 'wireframe'),
  'draw.points': choose(drawMode, 'points'),
  'colour.ground': choose(colourMode, 'ground'),
  'colour.tint': choose(colourMode, 'tint'),
  'colour.gray': choose(colourMode, 'gray'),
  'colour.wheel': choose(colourMode, 'wheel'),
  'view.lightTheme': flip(lightTheme),
} satisfies Record<string, Action>;
