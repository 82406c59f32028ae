// Builds Knoll for npm, which runs this before it packs the project or installs it from a git URL.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { installNodePackages } from './setup/node-packages.mjs';
import { run } from './setup/run.mjs';

const npm = (...args) => run('npm', args, { shell: process.platform === 'win32' });

// Given --global and a git URL, npm 11 installs its temporary clone with --global too, and then packs it. Each step
// runs this script. The first leaves the clone without build tools, and replaces the install by a link to the clone.
const isGlobalClone = process.env.npm_config_global === 'true' && basename(process.cwd()).startsWith('git-clone');

if (isGlobalClone && existsSync('out')) {
  // npm is about to delete the clone, so a copy takes the link's place.
  npm('install', '--global', '--install-links', '--ignore-scripts', '--no-audit', '.');
} else {
  if (isGlobalClone) {
    delete process.env.npm_config_global;
    installNodePackages();
  }
  npm('run', 'build');
}
