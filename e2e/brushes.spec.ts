import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { difference, largestGap, peakOf, type Heights, type Spot } from './support/editor';
import { expect, runCli, test } from './support/test';

const FLAT = { size: [129, 129], cellSize: [1, 1], layers: [] };
const STROKE: Spot[] = [
  [0.42, 0.4],
  [0.52, 0.46],
];
const turned = (heights: Heights) => heights.map((row) => row.toReversed()).toReversed();

test('every brush works with the mouse and with symmetry, and undo restores the bits', async ({ knoll, editor }) => {
  test.slow();
  const hills = Array.from({ length: 129 }, (_, row) =>
    Array.from(
      { length: 129 },
      (_, column) => 9 + 4 * Math.cos((column - 64) / 5 + (row - 64) / 8) + ((row + column) % 2),
    ),
  );
  writeFileSync(knoll.path('hills.csv'), hills.join('\n'));
  runCli('convert', knoll.path('hills.csv'), knoll.path('land.knoll'));
  const page = await knoll.start('land.knoll');
  await editor.settle();
  await page.keyboard.press('t');
  await editor.field('Symmetry').selectOption('half');
  await editor.drag(STROKE);
  const before = await editor.savedHeights();
  const pickAt = async (spot: Spot) => {
    await page.keyboard.down('Control');
    await editor.drag([spot]);
    await page.keyboard.up('Control');
  };

  const keys = {
    1: 'Raise',
    2: 'Lower',
    3: 'Smooth',
    4: 'Flatten',
    5: 'Set Height',
    6: 'Ramp',
    7: 'Terrace',
    8: 'Noise',
    9: 'Sharpen',
    0: 'Smudge',
    u: 'Erode',
    k: 'Clone',
    z: 'Erase',
  };
  for (const [key, name] of Object.entries(keys)) {
    await page.keyboard.press(key);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
    if (name === 'Clone') {
      await editor.drag(STROKE);
      await expect(page.getByText('First Ctrl+click the land')).toBeVisible();
      await pickAt([0.6, 0.3]);
    } else if (name === 'Set Height') {
      const { height } = await editor.read([0.6, 0.3]);
      await pickAt([0.6, 0.3]);
      await expect.poll(async () => Number(await editor.field('Height').inputValue())).toBeCloseTo(height, 0);
      await editor.type('Height', 40);
    }
    await editor.drag(STROKE);
    const after = await editor.savedHeights();
    expect(largestGap(after, before), name).toBeGreaterThan(0.1);
    expect(largestGap(after, turned(after)), name).toBeLessThan(1e-3);
    if (name === 'Set Height') expect(peakOf(after).height).toBeCloseTo(40, 0);
    await page.keyboard.press('Control+Z');
    expect(largestGap(await editor.savedHeights(), before), name).toBe(0);
  }
});

test('X and a drag, a pen and an image shape the brush, and it is remembered', async ({ knoll, editor }) => {
  await editor.startWith(FLAT);
  const { page } = knoll;
  await page.keyboard.press('t');
  const [x, y] = await editor.pixel([0.5, 0.5]);
  await page.keyboard.down('x');
  for (const [right, down] of [
    [100, 0],
    [0, -50],
  ]) {
    await editor.press([[0.5, 0.5]]);
    await page.mouse.move(x + right, y + down);
    await page.mouse.up();
  }
  await page.keyboard.up('x');
  await expect(editor.field('Size')).toHaveValue('42');
  await expect(editor.field('Strength')).toHaveValue('70');
  expect(await knoll.title()).toBe('land.knoll — Knoll');

  const picture = new PNG({ width: 16, height: 16 });
  picture.data.forEach((_, i) => (picture.data[i] = i % 4 === 3 || i % 64 >= 32 ? 255 : 0));
  writeFileSync(knoll.path('east.png'), PNG.sync.write(picture));
  await page.getByRole('tab', { name: 'Brush' }).click();
  await knoll.answerOpen('east.png');
  await editor.button('Tip from Image…').click();
  await expect(editor.field('Tip')).toHaveValue('image');
  await editor.field('Build up').uncheck();
  await editor.drag([[0.5, 0.5]]);
  const byMouse = await editor.savedHeights();
  expect([byMouse[64][58], byMouse[64][70] > 0.2]).toEqual([0, true]);

  const devTools = await page.context().newCDPSession(page);
  for (const type of ['mousePressed', 'mouseReleased'] as const) {
    await devTools.send('Input.dispatchMouseEvent', {
      type,
      x,
      y,
      button: 'left',
      clickCount: 1,
      pointerType: 'pen',
      force: 0.25,
    });
  }
  expect(difference(await editor.savedHeights(), byMouse)[64][70] / byMouse[64][70]).toBeCloseTo(0.25, 1);

  writeFileSync(knoll.path('wide.json'), JSON.stringify({ ...FLAT, cellSize: [10, 10] }));
  runCli('convert', knoll.path('wide.json'), knoll.path('wide.knoll'));
  const reopened = await knoll.restart('wide.knoll');
  await expect(editor.field('Size')).toHaveValue('420');
  await expect(editor.field('Strength')).toHaveValue('70');
  await reopened.getByRole('tab', { name: 'Brush' }).click();
  await expect(reopened.getByText('east.png')).toBeVisible();
});
