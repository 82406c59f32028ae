import { median, timesAsLong, type Benchmark } from '../measure';
import { readProbe } from './probe';
import { inEditor, NOISE, type Session } from './session';

/** From the move that changes the value to the first frame with new heights. */
async function timeFirstChange({ page, editor, settle }: Session): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < 7; run++) {
    const { x, y, height } = (await editor.field('Feature size').boundingBox())!;
    await page.mouse.move(x + 20, y + height / 2);
    await page.mouse.down();
    await readProbe(page);
    await page.mouse.move(x + 20 + (run % 2 ? -9 : 12), y + height / 2);
    await settle();
    const { moves, uploads, draws } = await readProbe(page);
    times.push(draws.find((time) => time > uploads[0])! - moves[0].time);
    await page.mouse.up();
  }
  return median(times);
}

export const slider: Benchmark = async () => {
  const [small, large] = [await inEditor(513, NOISE, timeFirstChange), await inEditor(4097, NOISE, timeFirstChange)];
  return [timesAsLong('Dragging a noise slider: the first visible change, 4097²', large, 'Knoll at 513²', small, 2)];
};
