import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { shownDialogs } from './support/dialogs';
import { expect, runCli, test } from './support/test';

/** Snow lies on its high north-east. */
const SNOWY = {
  size: [127, 127],
  cellSize: [2, 2],
  layers: [{ kind: 'formula', expression: 'x / 4 - z / 8' }],
  materials: [{ look: 'grass' }, { look: 'snow', height: [30, 999] }],
};

test('material weights and textures are exported, and files beside the chosen one are replaced only by leave', async ({
  knoll,
  editor,
}) => {
  await editor.startWith(SNOWY);
  const { page } = knoll;
  const questions = async () =>
    (await shownDialogs(knoll.app)).filter(({ kind }) => kind === 'message').map(({ message }) => message);
  const exportForUnreal = async (answer: 'Cancel' | 'Replace') => {
    await knoll.answerSave('level.png');
    await knoll.answerMessage(answer);
    await page.keyboard.press('Control+E');
    await editor.field('Format').selectOption('flow');
    await expect(page.getByRole('dialog')).toContainText('no erosion layer is visible');
    await expect(editor.button('Export…')).toBeDisabled();
    await editor.field('Target').selectOption('unreal');
    await editor.field('Material weights').check();
    await expect(page.getByText(/127 × 127 · 3 files · about/)).toBeVisible();
    await editor.button('Export…').click();
  };
  for (const name of ['level_grass.png', 'level_snow.png']) writeFileSync(knoll.path(name), 'mine');

  await exportForUnreal('Cancel');
  await expect.poll(questions).toEqual(['“level_grass.png” and “level_snow.png” already exist. Replace them?']);
  await editor.settle();
  expect([knoll.exists('level.png'), readFileSync(knoll.path('level_snow.png'), 'utf8')]).toEqual([false, 'mine']);

  await exportForUnreal('Replace');
  await editor.button('Close').click();
  const [grass, snow] = ['grass', 'snow'].map((name) =>
    execFileSync('convert', [knoll.path(`level_${name}.png`), '-depth', '8', 'gray:-']),
  );
  expect([snow.length, snow[126], grass[126 * 127]]).toEqual([127 * 127, 255, 255]);
  expect(grass.every((level, i) => level + snow[i] === 255)).toBe(true);

  rmSync(knoll.path('level.png'));
  await page.keyboard.press('Control+Shift+E');
  await expect.poll(() => knoll.exists('level.png')).toBe(true);
  await editor.settle();
  expect(await questions()).toHaveLength(2);

  await knoll.answerSave('hill.obj');
  await page.keyboard.press('Control+E');
  await editor.field('Target').selectOption('any');
  await editor.field('Format').selectOption('obj');
  await editor.field('Texture').check();
  await editor.button('Export…').click();
  await expect(page.getByText('Exported hill.obj and 2 more files')).toBeVisible();
  const read = () => ['hill.obj', 'hill.mtl', 'hill_texture.png'].map((name) => readFileSync(knoll.path(name), 'hex'));
  const fromEditor = read();
  rmSync(knoll.path('hill_texture.png'));
  runCli('convert', knoll.path('land.knoll'), knoll.path('hill.obj'), '--texture');
  expect(read().map((bytes, i) => bytes === fromEditor[i])).toEqual([true, true, true]);
});
