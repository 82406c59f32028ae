import { megabytes, type Benchmark } from '../measure';
import { fromAbove, inEditor, SCULPTED, setRadius } from './session';

const LIMIT = 2e9;
const STROKES = 1000;
/** Garbage comes and goes by about this share. */
const FLAT = 1.1;

export const memory: Benchmark = () =>
  inEditor(8193, SCULPTED, async (session) => {
    const { knoll, page } = session;
    const pixelOf = await fromAbove(session, 8193);
    await setRadius(session, 8193, 64);
    const resident = (): Promise<number> =>
      knoll.app.evaluate(({ app }) =>
        app.getAppMetrics().reduce((sum, each) => sum + 1024 * each.memory.workingSetSize, 0),
      );

    /** The most that was in use, over strokes that are spread across a quarter of the terrain. */
    const sculpt = async (): Promise<number> => {
      let most = 0;
      for (let i = 0; i < STROKES; i++) {
        await page.mouse.click(...pixelOf(130 * (i % 32) - 2048, 130 * Math.floor(i / 32) - 2048));
        if (i % 20 === 19) most = Math.max(most, await resident());
      }
      return most;
    };
    // History keeps 1000 steps, so the first round fills it.
    const [filling, full] = [await sculpt(), await sculpt()];
    const most = Math.max(filling, full);
    return [
      {
        work: `Editor at 8193² with noise, sculpting and nodes: most memory over ${STROKES} strokes once history is full`,
        ours: megabytes(full),
        peer: `while it filled: ${megabytes(filling)}`,
        ratio: `${(full / filling).toFixed(2)}× the memory`,
        target: `under 2 GB, and at most ${FLAT}×`,
        met: most < LIMIT && full <= FLAT * filling,
      },
    ];
  });
