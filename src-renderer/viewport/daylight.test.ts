import { expect, test } from 'vitest';
import { skylightOn, sunlightOn } from './daylight';

const SIDE = 101;

function reliefOf(height: (x: number, z: number) => number, cellSize: [number, number] = [1, 1]) {
  const heights = Float32Array.from({ length: SIDE * SIDE }, (_, i) =>
    height(((i % SIDE) - 50) * cellSize[0], (Math.floor(i / SIDE) - 50) * cellSize[1]),
  );
  return { grid: { width: SIDE, height: SIDE, cellSize }, heights };
}

test.each([0, 30, 90, 135, 200, 270, 315])(
  'a tower casts a shadow of the true length, away from a sun at %i°',
  (direction) => {
    const tower = reliefOf((x, z) => (Math.hypot(x, z) <= 12 ? 15 : 0), [1, 2]);
    const light = sunlightOn(tower, { direction, elevation: 30 });
    const angle = (direction * Math.PI) / 180;
    const behind = (metres: number) =>
      light[Math.round(50 + (metres * Math.cos(angle)) / 2) * SIDE + Math.round(50 - metres * Math.sin(angle))];
    const tip = 12 + 15 / Math.tan(Math.PI / 6);
    expect([behind(-20), behind(0), behind(tip - 9), behind(tip + 5)]).toEqual([255, 255, 0, 255]);
  },
);

test('a slope that the sun just clears does not shade itself', () => {
  const slope = reliefOf((x) => 0.3 * x);
  expect(new Set(sunlightOn(slope, { direction: 70, elevation: 20 }))).toEqual(new Set([255]));
  expect(new Set(sunlightOn(slope, { direction: 70, elevation: 90 }))).toEqual(new Set([255]));
});

test('a peak sees all of the sky, and a pit what its sides leave', () => {
  const middle = 50 * SIDE + 50;
  expect(skylightOn(reliefOf((x, z) => -Math.hypot(x, z)))[middle]).toBe(255);
  expect(skylightOn(reliefOf((x, z) => Math.hypot(x, z), [1, 3]))[middle] / 255).toBeCloseTo(1 - Math.SQRT1_2, 2);
});
