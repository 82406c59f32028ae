import { existsSync } from 'node:fs';
import { app } from 'electron';

/** Asks the `knoll` command to start the editor again at the next level of software rendering. */
const RESTART_EXIT_CODE = 75;

/** The ANGLE back end for each value of `--software-gl`: Mesa, then SwiftShader. 0 leaves the choice to Chromium. */
const BACK_ENDS = [undefined, 'gl', 'swiftshader'];

const level = Number(app.commandLine.getSwitchValue('software-gl'));

/** The panels are drawn faster without an emulated GPU, and a slow frame on one is not a hang. */
const SOFTWARE_SWITCHES = ['disable-gpu-rasterization', 'disable-accelerated-2d-canvas', 'disable-gpu-watchdog'];

function hasNoGpu(): boolean {
  return process.platform === 'linux' && !['/dev/dri', '/dev/nvidia0', '/dev/dxg'].some((device) => existsSync(device));
}

/** Lets a machine with no GPU have WebGL 2. Call it before the app is ready. */
export function chooseGraphics(): void {
  // Chromium holds these back because of what a hostile web page could do, and the editor runs only its own code.
  app.commandLine.appendSwitch('ignore-gpu-blocklist');
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  // By default a page that loses its context twice never gets another.
  app.disableDomainBlockingFor3DAPIs();
  if (level > 0 || hasNoGpu()) for (const name of SOFTWARE_SWITCHES) app.commandLine.appendSwitch(name);
  const backEnd = BACK_ENDS[level];
  if (backEnd) app.commandLine.appendSwitch('use-angle', backEnd);
}

/** Does nothing once every back end has been tried. */
export function restartWithSoftwareGl(): void {
  if (!BACK_ENDS[level + 1]) return;
  // The command stays in the terminal until the editor closes, so it has to be the one that restarts it.
  if (process.env.KNOLL_COMMAND) return app.exit(RESTART_EXIT_CODE);
  const others = process.argv.slice(1).filter((word) => !word.startsWith('--software-gl'));
  app.relaunch({ args: [`--software-gl=${level + 1}`, ...others] });
  app.exit();
}
