// Builds Knoll for npm, which runs this before it packs the project or installs it from a git URL.
import { existsSync, lstatSync, mkdirSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { installNodePackages } from './setup/node-packages.mjs';
import { run } from './setup/run.mjs';

const npm = (...args) => run('npm', args, { shell: process.platform === 'win32' });

// Given --global and a git URL, npm 11 also prepares its temporary clone with --global. That leaves the clone without
// build tools, and puts a link to it where Knoll is about to be unpacked, so that the install vanishes with the clone.
if (process.env.npm_config_global === 'true' && basename(process.cwd()).startsWith('git-clone')) {
  const target = join(npm('root', '--global').trim(), 'knoll');
  if (existsSync(target) && lstatSync(target).isSymbolicLink()) {
    unlinkSync(target);
    mkdirSync(target);
  }
  delete process.env.npm_config_global;
  installNodePackages();
}
npm('run', 'build');
