import { _electron } from 'playwright';
import { ROOT } from '../../e2e/support/cli';
import { median, timesAsLong, type Benchmark } from '../measure';
import { inScratchFolder } from '../scratch-folder';
import { peerArguments } from './peer/launch';
import { installProbe } from './probe';
import { framedView } from './view';

/** From starting the process, with new settings, until the GPU has finished the first picture. */
function timeStart(args: readonly string[]): Promise<number> {
  return inScratchFolder(async (folder) => {
    const started = Date.now();
    const app = await _electron.launch({ args: [`--user-data-dir=${folder}`, ...args] });
    try {
      await app.context().addInitScript(installProbe);
      const page = await app.firstWindow();
      await page.evaluate(installProbe);
      const drawn = await page.waitForFunction(() => probe.firstPicture, undefined, { polling: 100 });
      return (await drawn.jsonValue())! - started;
    } finally {
      await app.close();
    }
  });
}

export const start: Benchmark = async () => {
  const peerArgs = await peerArguments(framedView(1100, 750, 64));
  const [ours, peer]: number[][] = [[], []];
  for (let run = 0; run < 5; run++) {
    ours.push(await timeStart([ROOT]));
    peer.push(await timeStart(peerArgs));
  }
  return [timesAsLong('Start to first terrain', median(ours), 'bare window with one mesh', median(peer), 2)];
};
