import { duration, median, timesAsLong, type Benchmark, type Result } from '../measure';
import { readProbe, threadTime } from './probe';
import { FEW_FRAMES, FIVE_LAYERS, fromAbove, inEditor, setRadius, type Session } from './session';

const MOVES = 40;
const STROKES = 6;

/** The cost of one pointer move of a stroke, how long it takes to reach the GPU, and the cost of undoing a stroke. */
async function timeStrokes(session: Session, side: number): Promise<Record<'cost' | 'delay' | 'undo', number>> {
  const { page, editor, settle } = session;
  const pixelOf = await fromAbove(session, side);
  await setRadius(session, side, 64);
  // Without it each move is the same number of dabs, however long a frame takes.
  await page.getByRole('tab', { name: 'Brush' }).click();
  await editor.field('Build up').uncheck();

  const [costs, delays, undos]: number[][] = [[], [], []];
  for (let run = 0; run <= STROKES; run++) {
    const around = (move: number): [number, number] => pixelOf(120 * Math.cos(move / 6), 120 * Math.sin(move / 6));
    await page.mouse.move(...around(0));
    await page.mouse.down();
    await readProbe(page);
    const cost = await threadTime(page, async () => {
      for (let move = 1; move <= MOVES; move++) await page.mouse.move(...around(move));
    });
    await page.mouse.up();
    await settle();
    const { moves, uploads } = await readProbe(page);
    if (uploads.length < MOVES) throw new Error('The stroke did not reach the GPU');
    if (run === 0) continue;
    costs.push(cost / MOVES);
    delays.push(...moves.map(({ time, wait }) => uploads.find((upload) => upload > time + wait)! - time));
  }
  for (let run = 0; run < STROKES; run++) {
    undos.push(
      await threadTime(page, async () => {
        await page.keyboard.press('Control+Z');
        await page.evaluate(() => new Promise(requestAnimationFrame));
      }),
    );
    await settle();
  }
  return { cost: median(costs), delay: median(delays), undo: median(undos) };
}

export const stroke: Benchmark = async () => {
  const small = await inEditor(513, FIVE_LAYERS, (session) => timeStrokes(session, 513));
  const large = await inEditor(8193, FIVE_LAYERS, (session) => timeStrokes(session, 8193));
  const compare = (work: string, key: keyof typeof small): Result =>
    timesAsLong(`${work}, 8193²`, large[key], 'Knoll at 513²', small[key], 1.5);
  return [
    compare('Stroke of radius 64 on five layers: UI thread for each move', 'cost'),
    compare('The same, from pointer event to upload', 'delay'),
    compare('Undo of that stroke', 'undo'),
  ];
};

export const largeStroke: Benchmark = () =>
  inEditor(8193, FIVE_LAYERS, async (session) => {
    const { knoll, page, settle } = session;
    const pixelOf = await fromAbove(session, 8193);
    await setRadius(session, 8193, 1024);
    const results: Result[] = [];
    for (const tool of ['raise', 'smooth'] as const) {
      await knoll.clickMenu(`tool.${tool}`);
      await page.mouse.move(...pixelOf(-1500, 0));
      await readProbe(page);
      await page.mouse.down();
      for (let move = 1; move <= 8; move++) await page.mouse.move(...pixelOf(300 * move - 1500, 0));
      await page.mouse.up();
      // The pointer goes on moving while the stroke catches up.
      for (let move = 0; await page.locator('progress').count(); move++)
        await page.mouse.move(...pixelOf(0, move % 99));
      const { moves, uploads } = await readProbe(page);
      if (uploads.length === 0) throw new Error('The stroke did not reach the GPU');
      await settle();
      const waits = moves.map(({ wait }) => wait);
      const longest = Math.max(...waits);
      results.push({
        work: `Stroke of radius 1024 at 8193², ${tool}: the longest that input waits`,
        ours: `${duration(longest)} (median ${duration(median(waits))})`,
        peer: '',
        ratio: '',
        target: `at most ${FEW_FRAMES} ms`,
        met: longest <= FEW_FRAMES,
      });
    }
    return results;
  });
