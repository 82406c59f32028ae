import { readFileSync } from 'node:fs';
import { difference, largestGap, peakOf } from './support/editor';
import { expect, runCli, test } from './support/test';

const pad = { x: 1024, z: 1024, height: 60, radius: 200, core: 80 };
const landWith = (erosion: object[]) => ({
  size: [129, 129],
  cellSize: [16, 16],
  layers: [{ kind: 'noise', seed: 3 }, ...erosion, { kind: 'nodes', nodes: [pad] }],
});

test('erosion goes beneath a pad, follows the land, freezes, and matches the command', async ({ knoll, editor }) => {
  await editor.startWith(landWith([]));
  const { page } = knoll;
  const bare = await editor.savedHeights();
  await page.keyboard.press('t');
  await editor.addLayer('Erosion');
  await editor.type('Detail', 129);
  await expect(editor.layerNames()).toHaveText(['Height nodes', 'Erosion', 'Noise']);
  await editor.settle();
  const eroded = await editor.savedHeights();
  const deepest = peakOf(difference(eroded, bare), -1);
  expect(deepest.height).toBeLessThan(-5);
  expect(eroded[64].slice(60, 69)).toEqual(Array(9).fill(60));
  const { x, z, height } = await editor.read([0.35, 0.3]);
  const around = [Math.floor, Math.ceil].flatMap((down) =>
    [Math.floor, Math.ceil].map((across) => eroded[down(z / 16)][across(x / 16)]),
  );
  expect(height, 'the window shows what the command builds').toBeGreaterThan(Math.min(...around) - 0.01);
  expect(height).toBeLessThan(Math.max(...around) + 0.01);

  const exported = await editor.exportAs('r32', 'editor.r32');
  runCli('build', knoll.path('land.knoll'), knoll.path('built.r32'));
  expect(readFileSync(knoll.path('built.r32')).equals(exported)).toBe(true);

  await editor.field('Frozen').check();
  expect(largestGap(await editor.savedHeights(), eroded), 'frozen from the window, so equal to the bit').toBe(0);
  await editor.button('Noise').click();
  await editor.type('Seed', 4);
  const frozen = await editor.savedHeights();
  await editor.button('Hide Erosion').click();
  const reseeded = await editor.savedHeights();
  expect(largestGap(difference(frozen, reseeded).slice(0, 45), difference(eroded, bare).slice(0, 45))).toBeLessThan(
    1e-3,
  );

  await editor.button('Show Erosion').click();
  await editor.button('Erosion').click();
  await editor.field('Frozen').uncheck();
  await editor.settle();
  expect(largestGap(await editor.savedHeights(), frozen)).toBeGreaterThan(5);
});

test('erosion shows its progress, and can be cancelled and taken up again', async ({ knoll, editor }) => {
  await editor.startWith(landWith([{ kind: 'erosion', detail: 65 }]));
  const { page } = knoll;
  const before = (await editor.picture()).data;
  await editor.button('Erosion').click();
  await editor.type('Detail', 1537);
  await expect
    .poll(async () => Number(await page.getByLabel('Eroding').getAttribute('value')), { timeout: 60_000 })
    .toBeGreaterThan(0);
  await editor.button('Cancel').click();
  await expect(page.getByText('What you see is out of date')).toBeVisible();
  expect((await editor.picture()).data.equals(before)).toBe(true);
  await editor.button('Redo it now').click();
  await expect(page.getByLabel('Eroding')).toBeVisible();
  await page.keyboard.press('Control+Z');
  await expect(page.getByText('Out of date')).toHaveCount(0);
});

test('a template is made at an engine’s size, with another seed', async ({ knoll, editor }) => {
  await editor.startWith({ size: [3, 3], layers: [] });
  await knoll.clickMenu('file.new');
  await knoll.page.getByText('Island', { exact: true }).click();
  await editor.field('Size for').selectOption('Roblox: 512, for 2048 studs');
  await editor.type('Seed', 5);
  await editor.button('Create').click();
  await knoll.answerSave('land.knoll');
  const heights = await editor.savedHeights();
  const summit = peakOf(heights);
  expect([heights.length, heights[0].length]).toEqual([512, 512]);
  expect(Math.hypot(summit.column - 256, summit.row - 256)).toBeLessThan(200);
  expect([summit.height > 25, summit.height < 160, heights[0][0] < summit.height / 10]).toEqual([true, true, true]);
});
