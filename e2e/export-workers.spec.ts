import { readFileSync } from 'node:fs';
import { expect, runCli, test } from './support/test';

test('an export that is slow enough for workers has the bytes that one thread writes', async ({ knoll, editor }) => {
  const layers = Array.from({ length: 12 }, (_, seed) => ({ kind: 'noise', seed, octaves: 10, warp: 0.5 }));
  await editor.startWith({ size: [65, 65], cellSize: [32, 32], layers });
  await knoll.answerSave('editor.png');
  await knoll.page.keyboard.press('Control+E');
  await editor.type('Samples width', 2049);
  await editor.type('Samples height', 2049);
  await editor.button('Export…').click();
  await expect(knoll.page.getByText('Exported editor.png')).toBeVisible({ timeout: 60_000 });

  runCli('build', knoll.path('land.knoll'), knoll.path('command.png'), '--size', '2049', '--workers', '1');
  expect(readFileSync(knoll.path('editor.png')).equals(readFileSync(knoll.path('command.png')))).toBe(true);
});
