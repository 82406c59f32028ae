import { readFileSync } from 'node:fs';
import { expect, runCli, test } from './support/test';

test('a brush that falls behind finishes after release, with the same heights, and Save waits for it', async ({
  knoll,
  editor,
}) => {
  await editor.startWith({ size: [1537, 1537], cellSize: [1, 1], layers: [] });
  const { page } = knoll;
  await editor.type('Size', 1200);
  await page.getByRole('tab', { name: 'Brush' }).click();
  await editor.field('Build up').uncheck();
  const savedBytes = async () => {
    await page.keyboard.press('Control+S');
    await editor.settle();
    await expect.poll(() => knoll.title()).toBe('land.knoll — Knoll');
    runCli('convert', knoll.path('land.knoll'), knoll.path('land.r32'));
    return readFileSync(knoll.path('land.r32'));
  };
  const zigzag = Array.from({ length: 4 }, (_, i) => [i % 2 ? 0.7 : 0.3, 0.5] as const);

  // On any machine, the brush must still be behind when the button comes up.
  const devTools = await page.context().newCDPSession(page);
  await editor.press(zigzag.slice(0, -1));
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 20 });
  await editor.moveTo(zigzag.at(-1)!);
  const finishing = page.getByLabel('Finishing the stroke').waitFor();
  await page.mouse.up();
  await finishing;
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  const behind = await savedBytes();
  expect(behind.readFloatLE(4 * (768 * 1537 + 768))).toBeGreaterThan(10);

  await knoll.clickMenu('edit.undo');
  await editor.settle();
  await editor.press(zigzag.slice(0, 1));
  for (const spot of zigzag.slice(1)) {
    await editor.moveTo(spot);
    await editor.settle();
  }
  await page.mouse.up();
  expect((await savedBytes()).equals(behind)).toBe(true);
});
