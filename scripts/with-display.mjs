// Runs a command with a screen of its own on Linux, and on the real screen elsewhere.
import { spawnSync } from 'node:child_process';

const command = process.argv.slice(2);
// Without a window manager no window has the focus, and keys go nowhere. Openbox ends when the screen does.
const withOpenbox = ['sh', '-c', 'openbox >/dev/null 2>&1 & exec "$@"', 'sh', ...command];
const { WAYLAND_DISPLAY: _wayland, ...env } = process.env;

const { status, error } =
  process.platform === 'linux'
    ? spawnSync('xvfb-run', ['-a', '-s', '-screen 0 1920x1080x24 -noreset', ...withOpenbox], {
        stdio: 'inherit',
        env: { ...env, XDG_SESSION_TYPE: 'x11' },
      })
    : spawnSync(command[0], command.slice(1), { stdio: 'inherit', shell: process.platform === 'win32' });
if (error) console.error(error.message);
process.exitCode = status ?? 1;
