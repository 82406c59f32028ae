import { expect, test } from 'vitest';
import { fieldFromArray } from '../field/field';
import { outlineOf, profileAlong } from './profile';

const grid = { width: 601, height: 41, cellSize: [1, 2] } as const;

function measure(height: (x: number, z: number) => number, [x, z]: number[], [toX, toZ]: number[]) {
  const data = Float32Array.from({ length: 601 * 41 }, (_, i) => height(i % 601, 2 * Math.floor(i / 601)));
  return profileAlong({ grid, heights: fieldFromArray(grid, data) }, [
    { x, z },
    { x: toX, z: toZ },
  ]);
}

test('a line down a plane has the figures of its triangle, on cells that are not square', () => {
  const profile = measure((x, z) => x / 2 + (z * 9) / 16, [40.3, 50.1], [10.3, 10.1]);
  expect(profile.levelDistance).toBeCloseTo(50, 9);
  expect(profile.rise).toBeCloseTo(-37.5, 9);
  expect(profile.groundDistance).toBeCloseTo(62.5, 6);
  expect(profile.grade).toBeCloseTo(-0.75, 9);
  expect(profile.steepestGrade).toBeCloseTo(0.75, 4);
});

test('a wall one sample thick is climbed in full, and stays in the outline', () => {
  const profile = measure((x) => (x === 301 ? 10 : 0), [0.37, 8], [599.37, 8]);
  expect(profile.rise).toBe(0);
  expect(profile.steepestGrade).toBeCloseTo(10, 6);
  expect(profile.groundDistance).toBeCloseTo(597 + 2 * Math.hypot(1, 10), 6);
  const outline = outlineOf(profile, 20);
  expect(outline.length).toBeLessThanOrEqual(42);
  expect(Math.max(...outline.map(({ height }) => height))).toBe(10);
});

test('a line of no length measures nothing', () => {
  const nothing = { levelDistance: 0, groundDistance: 0, rise: 0, grade: 0, steepestGrade: 0 };
  expect(measure((x) => x, [5, 5], [5, 5])).toMatchObject(nothing);
});
