import { duration, type Benchmark, type Result } from '../measure';
import { readProbe } from './probe';
import { FEW_FRAMES, fromAbove, inEditor, SCULPTED, setRadius } from './session';

export const files: Benchmark = () =>
  inEditor(8193, SCULPTED, async (session) => {
    const { knoll, editor, page, settle } = session;
    const pixelOf = await fromAbove(session, 8193);
    await setRadius(session, 8193, 2048);
    await page.mouse.click(...pixelOf(0, 0));
    await settle();

    const results: Result[] = [];
    const measure = async (work: string, begin: () => Promise<void>): Promise<void> => {
      await readProbe(page);
      const started = performance.now();
      await begin();
      await page.locator('.status').getByRole('button', { name: 'Cancel' }).waitFor({ timeout: 30_000 });
      await settle();
      const time = performance.now() - started;
      const { longestTask } = await readProbe(page);
      const errors = await page.locator('.notice.error').allInnerTexts();
      if (errors.length > 0) throw new Error(errors.join('\n'));
      results.push({
        work: `${work} at 8193²: the longest stall of the UI thread`,
        // The browser reports only tasks of 50 ms or more.
        ours: `${longestTask ? duration(longestTask) : 'under 50 ms'}, in ${duration(time)}`,
        peer: '',
        ratio: '',
        target: `at most ${FEW_FRAMES} ms`,
        met: longestTask <= FEW_FRAMES,
      });
    };

    await knoll.answerSave('land.knoll');
    await measure('Save', () => knoll.clickMenu('file.save'));
    await knoll.answerOpen('land.knoll');
    await measure('Open', () => knoll.clickMenu('file.open'));
    await knoll.answerSave('land.png');
    await measure('Export of a 16-bit PNG', async () => {
      await knoll.clickMenu('file.export');
      await editor.field('Format').selectOption('png16');
      await editor.button('Export…').click();
    });
    await knoll.answerOpen('land.png');
    await measure('Import of that PNG', () => knoll.clickMenu('file.open'));
    await measure('Erosion', () => editor.addLayer('Erosion'));
    return results;
  });
