import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { largestGap, peakOf } from './support/editor';
import { expect, test } from './support/test';

const FLAT = { size: [129, 129], layers: [] };

test('the real keys run each command once, and the menus follow the state', async ({ knoll, editor }) => {
  await editor.startWith(FLAT);
  expect(await knoll.menuItem('edit.undo')).toMatchObject({ enabled: false });
  expect(await knoll.menuItem('tool.raise')).toMatchObject({ checked: true });
  await editor.drag([[0.45, 0.5]]);
  await knoll.pressNative('2');
  await expect.poll(() => knoll.menuItem('tool.lower')).toMatchObject({ checked: true });
  await editor.drag([[0.6, 0.5]]);
  await expect.poll(() => knoll.menuItem('edit.undo')).toMatchObject({ enabled: true, label: 'Undo Lower' });
  expect(await knoll.title()).toBe('• land.knoll — Knoll');

  await knoll.pressNative('ctrl+z');
  await expect.poll(() => knoll.menuItem('edit.undo')).toMatchObject({ label: 'Undo Raise' });
  await knoll.answerSave('copy.knoll');
  await knoll.pressNative('ctrl+shift+s');
  await expect.poll(() => knoll.title()).toBe('copy.knoll — Knoll');
  expect(peakOf(knoll.heights('copy.knoll')).height).toBeGreaterThan(0);
  expect(peakOf(knoll.heights('copy.knoll'), -1).height).toBe(0);
  await knoll.pressNative('ctrl+shift+z', 'ctrl+s');
  await expect.poll(() => peakOf(knoll.heights('copy.knoll'), -1).height).toBeLessThan(0);

  await knoll.pressNative('bracketright', 'equal');
  await expect(editor.field('Size')).toHaveValue('100');
  await expect(editor.field('Strength')).toHaveValue('60');
  await editor.field('Size').click();
  await knoll.pressNative('4', '3', 'Return');
  await expect(editor.field('Size')).toHaveValue('43');
  expect(await knoll.menuItem('tool.lower')).toMatchObject({ checked: true });

  await knoll.pressNative('ctrl+k');
  await expect(editor.field('Command')).toBeFocused();
  await knoll.pressNative('w', 'i', 'r', 'e', 'Return');
  await expect.poll(() => knoll.menuItem('draw.wireframe')).toMatchObject({ checked: true });

  await knoll.answerOpen('land.knoll');
  await knoll.pressNative('ctrl+o');
  await expect.poll(() => knoll.title()).toBe('land.knoll — Knoll');
  await knoll.pressNative('ctrl+n');
  await editor.type('Samples width', 40);
  await editor.type('Samples height', 25);
  await editor.type('Cell size z', 2.5);
  await editor.button('Create').click();
  await expect(knoll.page.getByText('40 × 25 · 156 × 60 m')).toBeVisible();
});

test('nothing discards changes without Save, Don’t Save or Cancel', async ({ knoll, editor }) => {
  await editor.startWith(FLAT);
  writeFileSync(knoll.path('other.csv'), '1,2\n3,4\n');
  const asked = async () => (await knoll.dialogs()).filter(({ kind }) => kind === 'message').length;
  await editor.drag([[0.5, 0.5]]);

  await knoll.answerMessage('Cancel');
  await knoll.drop('other.csv');
  await editor.confirmImport();
  await expect.poll(asked).toBe(1);
  await knoll.answerMessage('Cancel');
  await knoll.closeWindow();
  await expect.poll(asked).toBe(2);
  expect(await knoll.title()).toBe('• land.knoll — Knoll');

  await knoll.answerMessage('Save');
  await knoll.drop('other.csv');
  await editor.confirmImport();
  await expect.poll(() => knoll.title()).toBe('other.csv — Knoll');
  const saved = knoll.heights('land.knoll');
  expect(peakOf(saved).height).toBeGreaterThan(0);

  await knoll.drop('land.knoll');
  await expect.poll(() => knoll.title()).toBe('land.knoll — Knoll');
  await editor.drag([[0.5, 0.5]]);
  await expect.poll(() => knoll.title()).toMatch(/^•/);
  await knoll.answerMessage("Don't Save");
  await knoll.closeWindow();
  await expect.poll(() => knoll.isRunning).toBe(false);
  expect(largestGap(knoll.heights('land.knoll'), saved)).toBe(0);
});

test('a file that cannot be read or written is named, and nothing is lost', async ({ knoll, editor }) => {
  await editor.startWith(FLAT);
  await editor.drag([[0.5, 0.5]]);
  const before = await editor.savedHeights();
  writeFileSync(knoll.path('ragged.csv'), '1,2,3\n4,5\n6,7,8\n');
  await knoll.drop('ragged.csv');
  await expect(knoll.page.getByRole('alert')).toContainText(/ragged\.csv.*line 2/i);
  expect(largestGap(await editor.savedHeights(), before)).toBe(0);

  const file = readFileSync(knoll.path('land.knoll'));
  mkdirSync(knoll.path('gone'));
  await knoll.answerSave('gone/moved.knoll');
  await knoll.clickMenu('file.saveAs');
  await expect.poll(() => knoll.title()).toBe('moved.knoll — Knoll');
  rmSync(knoll.path('gone'), { recursive: true });
  await editor.drag([[0.5, 0.5]]);
  await knoll.clickMenu('file.save');
  await expect(knoll.page.getByRole('alert').last()).toContainText(/moved\.knoll.*folder/);
  expect(await knoll.title()).toBe('• moved.knoll — Knoll');
  expect(readFileSync(knoll.path('land.knoll')).equals(file)).toBe(true);
});
