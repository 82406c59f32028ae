import { expect, test } from 'vitest';
import { replaceLayer, terrainFromSurface } from '../document/terrain';
import { Evaluator } from '../evaluate/evaluator';
import { fieldFromArray } from '../field/field';
import type { Brush } from './brush';
import { makeDab, type Dab } from './dab';
import { paintsOf } from './overlap';
import { raise } from './raise';
import { SculptCanvas } from './sculpt-canvas';
import { sculptTarget } from './target';
import { BRUSHES, heightsOf, held, largestGap, line, paint, SETTINGS } from './testing';

const grid = { width: 1100, height: 60, cellSize: [1, 2] } as const;
const bumps = Float32Array.from({ length: 1100 * 60 }, (_, i) => 9 * Math.sin((i % 1100) / 40) + Math.sin(i / 3000));
const land = paint(
  terrainFromSurface({ grid, heights: fieldFromArray(grid, bumps) }, 'base'),
  raise,
  held(500, 60, 0),
  {
    size: 300,
  },
);
const settings = { ...SETTINGS, size: 800, buildsUp: false, symmetry: { mode: 'x', count: 2 } } as const;
const stroke = line(450, 50, 520, 70);

test.each(Object.entries(BRUSHES).filter((entry): entry is [string, Brush] => entry[1] !== 'ramp'))(
  'a large dab of %s is the same in pieces as whole, however often it is interrupted',
  (_name, brush) => {
    const seen: Dab[] = [];
    const watched: Brush = (canvas, start) => {
      const effect = brush(canvas, start);
      return { ...effect, read: (dab) => (seen.push(dab), effect.read(dab)) };
    };
    const inPieces = heightsOf(paint(land, watched, stroke, settings, () => true));
    expect(Math.max(...seen.map(({ weights }) => weights.width))).toBeLessThanOrEqual(512);
    expect(largestGap(inPieces, heightsOf(paint(land, brush, stroke, settings)))).toBe(0);

    const { terrain, layerId } = sculptTarget(land, undefined);
    const canvas = new SculptCanvas(terrain, layerId, new Evaluator());
    const effect = brush(canvas, { point: stroke[0], invert: false });
    for (const touch of new Set(seen.map((dab) => dab.touch))) {
      const copies = [...new Set(seen.filter((dab) => dab.touch === touch).map((dab) => dab.mirror))].map((mirror) =>
        makeDab(grid, settings, touch, mirror),
      );
      for (const { weights, values } of paintsOf(grid, copies, effect, undefined)) effect.write(weights, values);
    }
    expect(largestGap(inPieces, heightsOf(replaceLayer(terrain, canvas.snapshot())))).toBeLessThan(1e-4);
    expect(largestGap(inPieces, heightsOf(land))).toBeGreaterThan(0.01);
  },
);
