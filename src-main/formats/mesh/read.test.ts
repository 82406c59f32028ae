import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeObj } from './read';

const read = (text, options = {}) => decodeObj(Buffer.from(text), {}, options);
const land = (column, row) => ((column * 7 + row * row * 3) % 11) * 1.25 - 4;
const [WIDTH, HEIGHT] = [7, 5];
const places = Array.from({ length: WIDTH * HEIGHT }, (_, at) => [at % WIDTH, Math.floor(at / WIDTH)]);
const heights = Float32Array.from(places, ([column, row]) => land(column, row));

function quads(position, order = places, keep = (_column, _row) => true) {
  const number = (column, row) => order.findIndex(([c, r]) => c === column && r === row) + 1;
  const vertices = order.map(
    ([c, r]) =>
      `v ${position(c, r)
        .map((value) => value.toFixed(6))
        .join(' ')}\n`,
  );
  const faces = places
    .filter(([c, r]) => c > 0 && r > 0 && keep(c, r))
    .map(([c, r]) => `f ${number(c - 1, r - 1)}//1 ${number(c - 1, r)}//1 ${number(c, r)}//1 ${number(c, r - 1)}//1\n`);
  return [...vertices, ...faces].join('');
}
const upright = (column, row) => [2 * column, land(column, row), 2 * row];
const clean = quads(upright);

test('a grid is exact in any order and place, after rounding to six decimals', async () => {
  const orders = fc.shuffledSubarray(places, { minLength: places.length });
  const cell = fc.constantFrom(0.1, 2.5, 30, 1 / 128, 100 / 6);
  await fc.assert(
    fc.asyncProperty(orders, cell, fc.constantFrom(0, -1 / 3, -50), async (order, size, west) => {
      const text = quads((c, r) => [west + c * size, land(c, r), r * 0.3 - 1].map(Math.fround), order);
      expect(await read(text)).toEqual({ width: 7, height: 5, samples: heights, cellSize: [size, 0.3], warnings: [] });
    }),
  );
});

test.each([
  ['CRLF and a byte order mark', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
  ['continued lines', clean.replaceAll(' ', ' \\\r\n ')],
  ['comments, tabs and colours', clean.replace(/^(v.*)/gm, ' $1 1 0 0 # v 1 \\').replaceAll(' ', '\t')],
  ['negative indices', clean.replace(/(\d+)\/\//g, (_, vertex) => `${vertex - 36}//`)],
  ['exponents and decimal commas', clean.replaceAll('000 ', 'E+0 ').replaceAll('.', ',')],
  ['faces first', clean.slice(clean.indexOf('f')) + clean.slice(0, clean.indexOf('f'))],
  ['map coordinates', quads((c, r) => [512345.5 + 2 * c, land(c, r), 2 * r - 5432109.25])],
])('%s change nothing', async (_, text) => {
  expect(await read(text)).toEqual(await read(clean));
});

test('Z up is noticed, in a grid and in any other mesh', async () => {
  const grid = await read(quads((c, r) => [2 * c, -2 * r, land(c, r)]));
  expect(grid).toMatchObject({ samples: heights, warnings: [expect.stringMatching(/Z up/)] });
  const fan = 'v 0 0 1\nv 10 0 0\nv 10 10 2\nv 0 10 0\nv 3 4 3\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5';
  const { samples, warnings } = await read(fan, { size: [11, 11] });
  expect([samples[10], samples[6 * 11 + 3], samples[110], warnings.length]).toEqual([2, 3, 1, 1]);
  expect(await read(fan)).toMatchObject({ width: 257, height: 257 });
});

test('a hole is a void', async () => {
  const { samples } = await read(quads(upright, places, (c, r) => !([3, 4].includes(c) && [2, 3].includes(r))));
  expect(samples).toEqual(heights.with(2 * WIDTH + 3, NaN));
});

test('a concave polygon covers only itself, and the highest face wins', async () => {
  const ell = 'v 4 1 2\nv 2 1 2\nv 2 1 4\nv 0 1 4\nv 0 1 0\nv 4 1 0\nf 1 2 3 4 5 6\n';
  const more = 'v 0 5 0\nv 1 5 0\nv 0 5 1\nf -3 -2 -1\nv 0 0 0\nv 4 0 0\nv 0 0 4\nf -3 -2 -1';
  const { samples } = await read(ell + more, { size: [5, 5] });
  expect(samples.join('')).toBe('55111' + '51111' + '11111' + '111NaNNaN' + '111NaNNaN');
});

test.each([
  ['v 0 0 0\r\nv 1 \\\n two 3', /line 3: "two" is not a number/],
  ['v 0 0 nan', /line 1: "nan"/],
  ['\nv 0 0', /line 2: a vertex needs three/],
  ['v 0 0 0\nf 1 1', /line 2: a face needs/],
  ['v 0 0 0\nf 0 1 1', /line 2: "0" is not the number of a vertex/],
  ['v 0 0 0\nf 1 1 -2', /line 2: a face counts back 2/],
  ['v 0 0 0\nf 1 1 9\nv 1 1 1', /line 2: a face uses vertex 9, but the file has only 2/],
  ['v 0 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3', /covers no ground/],
  ['v 0 0 0\nv 1 1 7\nv 5 0 1', /no faces/],
  ['<html>', /no vertices/],
  ['v\0 \0', /not UTF-8 text/],
])('%j is refused', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
