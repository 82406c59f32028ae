import { writeFileSync } from 'node:fs';
import { largestGap, peakOf, shareOfPixels, type Heights } from './support/editor';
import { expect, test } from './support/test';

const FLAT = { size: [129, 129], cellSize: [2, 2], layers: [] };
const ROLLING = { ...FLAT, layers: [{ kind: 'formula', expression: '12 * sin(x / 20) + z / 10' }] };
const steps = (values: number[]) => values.slice(1).map((value, i) => value - values[i]);

test('a stamp is previewed, placed, moved, turned, scaled and deleted', async ({ knoll, editor }) => {
  await editor.startWith(FLAT);
  const { page } = knoll;
  const flat = await editor.savedHeights();
  await page.keyboard.press('t');
  await page.keyboard.press('b');
  await expect.poll(async () => (await editor.read([0.5, 0.5])).height, { message: 'the preview' }).toBeGreaterThan(5);
  expect(largestGap(await editor.savedHeights(), flat)).toBe(0);

  await editor.drag([[0.5, 0.5]]);
  const placed = await editor.savedHeights();
  expect(placed[64][64]).toBeGreaterThan(5);
  const box = (await editor.field('Viewport').boundingBox())!;
  await editor.drag([
    [0.5, 0.5],
    [0.45, 0.5],
    [0.4, 0.5],
  ]);
  const moved = await editor.savedHeights();
  expect(peakOf(moved).column).toBeLessThan(peakOf(placed).column - 10);
  expect(peakOf(moved).height).toBeCloseTo(peakOf(placed).height, 2);
  await page.keyboard.press('Control+Z');
  expect(largestGap(await editor.savedHeights(), placed)).toBe(0);

  // The knobs lie on the rim: south turns it, and east scales it.
  const size = Number(await editor.field('Size').inputValue());
  await page.keyboard.press('n');
  const metresAcross = ((await editor.read([0.85, 0.5])).x - (await editor.read([0.2, 0.5])).x) / 0.65;
  await page.keyboard.press('b');
  const rim = size / 2 / metresAcross;
  await editor.drag([
    [0.5, 0.5 + (rim * box.width) / box.height],
    [0.4, 0.6],
    [0.3, 0.5],
  ]);
  expect(Math.abs(Number(await editor.field('Rotation').inputValue()) - 90)).toBeLessThan(3);
  await editor.type('Rotation', 0);
  await editor.drag([
    [0.5 + rim, 0.5],
    [0.5 + 1.2 * rim, 0.5],
    [0.5 + 1.5 * rim, 0.5],
  ]);
  expect(peakOf(await editor.savedHeights()).height / peakOf(placed).height).toBeCloseTo(1.5, 0);

  await page.keyboard.press('Delete');
  expect(largestGap(await editor.savedHeights(), flat)).toBe(0);
});

test('a heightmap file is a stamp, which can be flipped', async ({ knoll, editor }) => {
  const cone = Array.from({ length: 33 }, (_, row) =>
    Array.from({ length: 33 }, (_, column) => Math.max(0, 6 - Math.hypot(column - 22, row - 16))),
  );
  writeFileSync(knoll.path('cone.csv'), cone.join('\n'));
  await editor.startWith(FLAT);
  await knoll.page.keyboard.press('t');
  await knoll.page.keyboard.press('b');
  await knoll.answerOpen('cone.csv');
  await editor.field('Stamp shape').selectOption('load');
  await expect(editor.field('Stamp shape')).toHaveValue('file');
  await editor.drag([[0.5, 0.5]]);
  await expect(editor.layerNames()).toHaveText(['cone']);
  const east = peakOf(await editor.savedHeights());
  expect(east.column).toBeGreaterThan(70);
  await knoll.page.getByRole('checkbox', { name: /^Flip/ }).first().check();
  expect(peakOf(await editor.savedHeights()).column).toBe(128 - east.column);
});

test('a road keeps its grade and a river descends, also when the land changes', async ({ knoll, editor }) => {
  await editor.startWith(ROLLING);
  const { page } = knoll;
  const bare = await editor.savedHeights();
  const draw = async (z: number) => {
    for (const [x, metres] of [
      [0.25, 20],
      [0.75, 236],
    ]) {
      await editor.drag([[x, z / 256]]);
      await editor.type('East (x)', metres);
      await editor.type('South (z)', z);
    }
  };
  const check = (heights: Heights) => {
    expect(Math.max(...steps(heights[40].slice(10, 119)).map(Math.abs)) / 2).toBeLessThan(0.1001);
    expect(Math.max(...steps(heights[90].slice(10, 119)))).toBeLessThanOrEqual(1e-5);
  };
  await page.keyboard.press('t');
  await page.keyboard.press('p');
  await editor.field('Kind of path').selectOption('river');
  await draw(180);
  await editor.field('Kind of path').selectOption('road');
  await draw(80);
  await expect(editor.layerNames()).toHaveText(['Road', 'River', 'Formula']);
  const drawn = await editor.savedHeights();
  check(drawn);

  await editor.button('Formula').click();
  await editor.field('Formula').fill('x / 5 + 9 * cos(x / 11)');
  await page.keyboard.press('Enter');
  const followed = await editor.savedHeights();
  check(followed);
  expect(Math.abs(followed[40][110] - drawn[40][110])).toBeGreaterThan(5);

  while (await page.getByRole('button', { name: /^Undo/ }).isEnabled()) await page.keyboard.press('Control+Z');
  expect(largestGap(await editor.savedHeights(), bare)).toBe(0);
});

test('fixed heights that a road cannot join are marked on the land', async ({ knoll, editor }) => {
  const points = [
    { x: 40, z: 128, height: 0 },
    { x: 200, z: 128, height: 30 },
  ];
  await editor.startWith({ ...FLAT, layers: [{ kind: 'path', mode: 'road', points }] });
  const red = async () => shareOfPixels(await editor.picture(), (r, green) => r > 240 && green < 110);
  expect(await red()).toBeGreaterThan(0.0005);
  await expect(knoll.page.getByRole('alert')).toBeVisible();
  await knoll.page.keyboard.press('Control+A');
  await editor.type('Point height', 7);
  expect(await red()).toBe(0);
  expect((await editor.savedHeights())[64][20]).toBe(7);
});
