import { writeFileSync } from 'node:fs';
import { difference, largestGap, peakOf, shareOfPixels } from './support/editor';
import { expect, runCli, test } from './support/test';

const FLAT = { size: [129, 129], cellSize: [1, 1], layers: [] };

test('a stroke is continuous, builds up, reaches the edge and can be cancelled', async ({ knoll, editor }) => {
  await editor.startWith(FLAT);
  const { page } = knoll;
  await page.keyboard.press('t');
  await editor.drag([
    [0.5, 0.5],
    [0.99, 0.5],
  ]);
  const ridge = await editor.savedHeights();
  expect(Math.min(...ridge[64].slice(70))).toBeGreaterThan(0.5);

  await editor.press([[0.35, 0.25]]);
  const first = (await editor.read([0.35, 0.25])).height;
  await expect.poll(async () => (await editor.read([0.35, 0.25])).height).toBeGreaterThan(first + 2);
  await page.keyboard.press('Escape');
  await editor.moveTo([0.4, 0.3]);
  await page.mouse.up();
  expect(await knoll.title()).toBe('land.knoll — Knoll');
  expect(largestGap(await editor.savedHeights(), ridge)).toBe(0);

  await page.keyboard.down('Control');
  await editor.drag([[0.35, 0.75]]);
  await page.keyboard.up('Control');
  expect(peakOf(await editor.savedHeights(), -1).height).toBeLessThan(0);
});

test('Smooth removes roughness, and Flatten makes a level plateau', async ({ knoll, editor }) => {
  const rough = Array.from({ length: 65 }, (_, row) =>
    Array.from({ length: 65 }, (_, column) => column / 8 + ((row + column) % 2)),
  );
  writeFileSync(knoll.path('rough.csv'), rough.join('\n'));
  runCli('convert', knoll.path('rough.csv'), knoll.path('land.knoll'));
  const page = await knoll.start('land.knoll');
  await editor.settle();
  await page.keyboard.press('t');
  await editor.type('Size', 24);
  await editor.type('Strength', 100);
  await page.keyboard.press('3');
  await editor.drag([
    [0.45, 0.5],
    [0.55, 0.5],
  ]);
  const smoothed = await editor.savedHeights();
  expect(Math.abs(smoothed[32][32] - smoothed[33][32])).toBeLessThan(0.05);
  expect(smoothed[0]).toEqual(rough[0]);

  await page.keyboard.press('4');
  await editor.type('Falloff', 30);
  await editor.drag([
    [0.5, 0.5],
    [0.6, 0.5],
  ]);
  const plateau = (await editor.savedHeights())[32].slice(28, 42);
  expect(new Set(plateau).size).toBe(1);
  expect(plateau[0]).toBeCloseTo(4.5, 0);
});

test('nodes are lifted, scattered, selected and deleted', async ({ knoll, editor }) => {
  await editor.startWith(FLAT);
  const { page } = knoll;
  await page.keyboard.press('n');
  await editor.type('New pin size', 120);
  const ground = await editor.read([0.5, 0.6]);
  await editor.press([
    [0.5, 0.6],
    [0.5, 0.55],
    [0.5, 0.5],
  ]);
  expect((await editor.read([0.5, 0.5])).height, 'the land follows during the drag').toBeGreaterThan(5);
  await page.mouse.up();
  const lifted = peakOf(await editor.savedHeights());
  expect(lifted).toEqual({
    column: Math.round(ground.x),
    row: Math.round(ground.z),
    height: Number(await editor.field('Height').inputValue()),
  });

  await page.keyboard.press('Delete');
  const flat = await editor.savedHeights();
  expect(peakOf(flat).height).toBe(0);

  await editor.button('Scatter…').click();
  await editor.type('Heights from', 10);
  await editor.type('Heights to', 30);
  await editor.button('Scatter').click();
  await expect(page.getByText('100 nodes.')).toBeVisible();
  const averaged = await editor.savedHeights();
  expect(peakOf(averaged, -1).height).toBeGreaterThan(10);
  expect(peakOf(averaged).height).toBeLessThan(30);

  await page.keyboard.press('t');
  await page.keyboard.down('Shift');
  await editor.drag([
    [0.01, 0.01],
    [0.99, 0.99],
  ]);
  await page.keyboard.up('Shift');
  await editor.type('Height', 7);
  expect(peakOf(difference(await editor.savedHeights(), flat)).height).toBeCloseTo(7, 4);
});

test('the camera orbits, pans and zooms toward the cursor', async ({ knoll, editor }) => {
  await editor.startWith(FLAT);
  const { page } = knoll;
  const distance = (a: { x: number; z: number }, b: { x: number; z: number }) => Math.hypot(a.x - b.x, a.z - b.z);
  const [middle, aside] = [await editor.read([0.5, 0.5]), await editor.read([0.6, 0.6])];
  await page.mouse.wheel(0, -240);
  expect(distance(await editor.read([0.6, 0.6]), aside)).toBeLessThan(0.3);
  expect(distance(await editor.read([0.5, 0.5]), aside)).toBeLessThan(0.8 * distance(middle, aside));

  await editor.drag(
    [
      [0.6, 0.6],
      [0.5, 0.5],
    ],
    'middle',
  );
  expect(distance(await editor.read([0.5, 0.5]), aside)).toBeLessThan(0.5);
  const beside = await editor.read([0.6, 0.5]);
  await editor.drag(
    [
      [0.5, 0.5],
      [0.7, 0.5],
    ],
    'right',
  );
  expect(distance(await editor.read([0.5, 0.5]), aside)).toBeLessThan(0.5);
  expect(distance(await editor.read([0.6, 0.5]), beside)).toBeGreaterThan(5);

  await page.keyboard.press('t');
  const northEast = await editor.read([0.7, 0.2]);
  expect([northEast.x > 90, northEast.z < 30]).toEqual([true, true]);
  expect(await knoll.title()).toBe('land.knoll — Knoll');
});

test('each way of drawing and colouring shows on the screen', async ({ knoll, editor }) => {
  await editor.startWith({ ...FLAT, layers: [{ kind: 'nodes', nodes: [{ x: 64, z: 64, height: 25, radius: 70 }] }] });
  const green = async () => shareOfPixels(await editor.picture(), (red, g, blue) => g > blue + 25 && g > red);
  const show = async (id: Parameters<typeof knoll.clickMenu>[0]) => {
    await knoll.clickMenu(id);
    await expect.poll(() => knoll.menuItem(id)).toMatchObject({ checked: true });
  };
  expect(await green()).toBeGreaterThan(0.15);
  await show('colour.gray');
  expect(await green()).toBe(0);
  await show('colour.tint');
  expect(await green()).toBeGreaterThan(0.05);

  await show('colour.wheel');
  const blue = async () => shareOfPixels(await editor.picture(), (red, g, b) => b > red + 60 && b > g + 60);
  const solid = await blue();
  await show('draw.wireframe');
  const lines = await blue();
  await show('draw.points');
  const points = await blue();
  expect([solid > lines, lines > points, points > 0.001]).toEqual([true, true, true]);
});
