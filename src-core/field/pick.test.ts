import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../maths';
import { emptyField, fieldFromArray, valueAt } from './field';
import type { Grid } from './grid';
import { pick, pickPlane, pointAlong, type Ray, type Vector } from './pick';
import { heightAt, slopeAt } from './surface';

const grid: Grid = { width: 290, height: 70, cellSize: [2, 3] };
const hills = new Float32Array(290 * 70).map((_, i) => 30 * Math.sin((i % 290) / 11) * Math.cos(i / 290 / 7) + (i % 3));
const surface = { grid, heights: fieldFromArray(grid, hills) };

const minus = (a: Vector, b: Vector) => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
const dot = (a: Vector, b: Vector) => a.x * b.x + a.y * b.y + a.z * b.z;
const cross = (a: Vector, b: Vector) => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
});
const corner = (column: number, row: number) => ({
  x: column * 2,
  y: valueAt(surface.heights, column, row),
  z: row * 3,
});

/** How far along a ray it meets the top of a triangle, by Cramer's rule. */
function distanceTo({ origin, direction }: Ray, a: Vector, b: Vector, c: Vector) {
  const [ab, ac, offset] = [minus(b, a), minus(c, a), minus(origin, a)];
  const normal = cross(ab, ac);
  const facing = -dot(direction, normal);
  const turn = cross(offset, direction);
  const [u, v, t] = [dot(ac, turn) / facing, -dot(ab, turn) / facing, dot(offset, normal) / facing];
  return facing > 0 && u >= 0 && v >= 0 && u + v <= 1 && t >= 0 ? t : Infinity;
}

function pickEveryTriangle(ray: Ray) {
  let nearest = Infinity;
  for (let row = 0; row < grid.height - 1; row++) {
    for (let column = 0; column < grid.width - 1; column++) {
      const [northEast, southWest] = [corner(column + 1, row), corner(column, row + 1)];
      nearest = Math.min(
        nearest,
        distanceTo(ray, corner(column, row), southWest, northEast),
        distanceTo(ray, northEast, southWest, corner(column + 1, row + 1)),
      );
    }
  }
  return nearest < Infinity ? pointAlong(ray, nearest) : undefined;
}

test('picking finds what testing every triangle finds', () => {
  const random = seededRandom(5);
  const near = (height: number) => ({ x: random() * 800 - 100, y: height, z: random() * 300 - 50 });
  const found = Array.from({ length: 200 }, () => {
    const origin = near(random() ** 3 * 400);
    const ray = { origin, direction: minus(near(random() * 40 - 30), origin) };
    const [actual, expected] = [pick(surface, ray), pickEveryTriangle(ray)];
    expect(actual?.x).toEqual(expected && expect.closeTo(expected.x, 4));
    expect(actual?.y).toEqual(expected && expect.closeTo(expected.y, 4));
    expect(actual?.z).toEqual(expected && expect.closeTo(expected.z, 4));
    return actual;
  });
  expect(found.filter(Boolean).length).toBeGreaterThan(50);
  expect(found).toContain(undefined);
});

test('a ray straight down, or nearly so, hits every sample, on tile borders and edges too', () => {
  const columns = fc.constantFrom(0, 1, 32, 255, 256, 289);
  const lean = fc.constantFrom(0, 1e-17, -1e-17);
  fc.assert(
    fc.property(columns, fc.constantFrom(0, 32, 69), lean, (column, row, x) => {
      const sample = corner(column, row);
      const hit = pick(surface, { origin: { ...sample, y: 5000 }, direction: { x, y: -1, z: 0 } });
      expect(hit?.y).toBeCloseTo(sample.y, 4);
    }),
    { numRuns: 200 },
  );
});

test('flat empty land is hit from above and missed by a ray that points away', () => {
  const flat = { grid, heights: emptyField(grid) };
  const origin = { x: 10, y: 10, z: 10 };
  expect(pick(flat, { origin, direction: { x: 1, y: -1, z: 0 } })).toEqual({ x: 20, y: 0, z: 10 });
  expect(pick(flat, { origin, direction: { x: 1, y: 1, z: 0 } })).toBeUndefined();
  expect(pickPlane({ origin, direction: { x: 1, y: -1, z: 0 } }, 4)).toEqual({ x: 16, y: 4, z: 10 });
  expect(pickPlane({ origin, direction: { x: 1, y: 0, z: 0 } }, 4)).toBeUndefined();
});

test('height and slope between samples follow a ramp, with cells that are not square', () => {
  const small: Grid = { width: 2, height: 2, cellSize: [2, 3] };
  const ramp = { grid: small, heights: fieldFromArray(small, Float32Array.of(0, 0, 3, 3)) };
  expect(heightAt(ramp, { x: 1, z: 1.5 })).toBe(1.5);
  expect(heightAt(ramp, { x: -9, z: 99 })).toBe(3);
  expect(slopeAt(ramp, { x: 0, z: 1 })).toBeCloseTo(45);
});
