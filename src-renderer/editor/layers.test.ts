import { expect, test, vi } from 'vitest';
import { insertLayer } from '../../src-core/document/terrain';
import { blur } from '../../src-core/layers/blur';
import { createLayer } from '../../src-core/layers/layer';
import { sculpt } from '../../src-core/layers/sculpt';
import { releaseGesture, startGesture } from './gesture';
import { addLayer } from './layers';
import { scatter } from './nodes';
import { begin, openTerrain, terrain } from './session';

// These need a window.
vi.mock('./land', () => ({ landRange: () => [0, 100] }));
vi.mock('./side-tab', () => ({ sideTab: {} }));

test.each([
  ['blur', () => addLayer(blur)],
  ['nodes', () => scatter({ count: 3, heights: [0, 10], mode: 'pin', seed: 1 })],
])('adding a %s layer keeps the end of a stroke that is catching up', (kind, add) => {
  openTerrain({ grid: { width: 9, height: 9, cellSize: [1, 1] }, layers: [] }, { name: 'Land' });
  const stroke = begin('Raise');
  startGesture(() => ({
    move() {},
    catchUp: () => 1,
    finish() {
      stroke.update(insertLayer(stroke.start, createLayer(sculpt), 0));
      stroke.commit();
    },
    cancel() {},
  }));
  releaseGesture(0);
  add();
  expect(terrain.value.layers.map((layer) => layer.kind)).toEqual(['sculpt', kind]);
});
