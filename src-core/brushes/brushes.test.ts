import { expect, test } from 'vitest';
import type { Brush } from './brush';
import { clone } from './clone';
import { erase } from './erase';
import { noise } from './noise';
import { setHeight } from './set-height';
import { sharpen } from './sharpen';
import { smooth } from './smooth';
import { smudge } from './smudge';
import { terrace } from './terrace';
import { at, flat, heightsOf, held, landOf, largestGap, line, paint, rough, worked } from './testing';

const FULL = { strength: 1, falloff: 0.3 };
const base = heightsOf(rough);
const inverted =
  (brush: Brush): Brush =>
  (canvas, start) =>
    brush(canvas, { ...start, invert: true });
const around = (heights: Float32Array, x: number, z: number) => heights.slice(at(x - 10, z), at(x + 11, z));

test('Set Height reaches the very height', () => {
  const heights = heightsOf(paint(rough, setHeight(-12.3), held(250, 80, 2000)));
  expect(new Set(around(heights, 250, 80))).toEqual(new Set([Math.fround(-12.3)]));
});

test('Ramp joins its ends evenly, is level across, and leaves no trace of where it passed', () => {
  const drag = [...line(50, 80, 150, 10), { x: 270, z: 80, time: 900 }];
  const heights = heightsOf(paint(rough, 'ramp', drag, { falloff: 0.4 }));
  const [start, end] = [base[at(50, 80)], base[at(270, 80)]];
  for (let x = 50; x <= 270; x++) {
    for (const z of [70, 80, 90]) expect(heights[at(x, z)]).toBeCloseTo(start + ((end - start) * (x - 50)) / 220, 4);
  }
  expect(heights.slice(0, at(0, 60))).toEqual(base.slice(0, at(0, 60)));
  expect(heightsOf(paint(rough, 'ramp', held(50, 80, 100)))).toEqual(base);
});

test('Terrace makes level treads at multiples of the step, or between them', () => {
  const slope = landOf((column) => column / 2);
  const treads = (brush: Brush) => around(heightsOf(paint(slope, brush, held(100, 80, 300), FULL)), 100, 80);
  expect(treads(terrace(5)).slice(7, 14)).toEqual(new Float32Array(7).fill(50));
  expect(treads(inverted(terrace(5))).slice(12, 19)).toEqual(new Float32Array(7).fill(52.5));
});

test('Noise adds bumps and hollows, which its inverse takes away', () => {
  const bumpy = paint(flat, noise(10, 1), line(40, 80, 260, 80));
  const heights = heightsOf(bumpy);
  const mean = (values: Float32Array) => values.reduce((sum, value) => sum + value) / values.length;
  expect(Math.min(Math.max(...heights), -Math.min(...heights))).toBeGreaterThan(0.5);
  expect(Math.abs(mean(heights))).toBeLessThan(0.2 * mean(heights.map(Math.abs)));
  const undone = heightsOf(paint(bumpy, inverted(noise(10, 1)), line(40, 80, 260, 80)));
  expect(largestGap(undone, heightsOf(flat))).toBeLessThan(1e-5);
});

test('Sharpen heightens ripples without running away, Smooth flattens them, and a plane stays', () => {
  const ripples = landOf((column) => 50 + Math.cos((column * Math.PI) / 4));
  const crest = (brush: Brush, time: number) => heightsOf(paint(ripples, brush, held(96, 80, time)))[at(96, 80)] - 50;
  expect(crest(sharpen, 500)).toBeGreaterThan(2);
  expect((crest(sharpen, 2000) - 1) / (crest(sharpen, 1000) - 1)).toBeCloseTo(61 / 31, 2);
  expect(Math.abs(crest(smooth, 500))).toBeLessThan(0.05);
  expect(crest(inverted(sharpen), 500)).toBe(crest(smooth, 500));
  const plane = landOf((column, row) => column / 4 + row);
  expect(largestGap(heightsOf(paint(plane, sharpen, held(96, 80, 500))), heightsOf(plane))).toBeLessThan(1e-4);
});

test('Smudge carries a ridge along, makes no new extremes, and does nothing while still', () => {
  const ridge = landOf((column) => 10 * Math.exp(-(((column - 100) / 6) ** 2)));
  const heights = heightsOf(paint(ridge, smudge, line(100, 80, 140, 80), FULL));
  expect(heights[at(140, 80)]).toBeGreaterThan(8);
  expect(heights[at(100, 80)]).toBeLessThan(2);
  expect(heights.every((height) => height > -1e-4 && height < 10 + 1e-4)).toBe(true);
  expect(heightsOf(paint(ridge, smudge, held(100, 80, 500)))).toEqual(heightsOf(ridge));
});

test('Clone copies exactly, never copies its own work, and copies nothing from beyond the edge', () => {
  const heights = heightsOf(paint(rough, clone({ x: 80.2, z: 80.3 }), line(100, 80, 200, 80), FULL));
  expect(heights.slice(at(100, 80), at(200, 80))).toEqual(base.slice(at(80, 80), at(180, 80)));
  const fromEdge = heightsOf(paint(rough, clone({ x: 0, z: 40 }), held(200, 80, 100), FULL));
  expect([fromEdge[at(199, 80)], fromEdge[at(201, 80)]]).toEqual([base[at(199, 80)], base[at(1, 40)]]);
});

test('Erase brings back the bits of the land beneath', () => {
  const levelled = paint(worked, setHeight(300), held(100, 80, 500));
  const heights = heightsOf(paint(levelled, erase, held(100, 80, 2000)));
  expect(around(heights, 100, 80)).toEqual(around(base, 100, 80));
  expect(heights[at(200, 80)]).toBeGreaterThan(base[at(200, 80)] + 1);
});
