// Installs Knoll outside the checkout in each of the ways named, and runs end-to-end tests against that copy.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from './setup/run.mjs';

process.chdir(`${import.meta.dirname}/..`);

/** `npm run` puts the checkout's tools and settings in the environment, where they could hide what an install lacks. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name)),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':'),
};

function installWithNpm(source, folder) {
  run('npm', ['install', '--global', '--prefix', folder, '--no-audit', '--no-fund', source], { cwd: folder, env });
  return { KNOLL_INSTALLED_COMMAND: join(folder, 'bin/knoll') };
}

/** Each installs into a folder, and says where e2e/support finds the result. */
const WAYS = {
  deb(folder) {
    run('npm', ['run', 'package:deb']);
    run('dpkg-deb', ['--extract', 'dist/knoll.deb', folder]);
    return {
      KNOLL_INSTALLED_COMMAND: join(folder, 'usr/bin/knoll'),
      KNOLL_INSTALLED_EDITOR: join(folder, 'opt/knoll/knoll-editor'),
    };
  },
  pack(folder) {
    const tarball = run('npm', ['pack', '--pack-destination', folder]).trim().split('\n').at(-1);
    return installWithNpm(join(folder, tarball), folder);
  },
  git: (folder) => installWithNpm(`git+${pathToFileURL('.').href}#${run('git', ['rev-parse', 'HEAD']).trim()}`, folder),
};

const ways = process.argv.slice(2);
if (ways.length === 0 || !ways.every((way) => Object.hasOwn(WAYS, way))) {
  throw new Error(`Name one or more of: ${Object.keys(WAYS).join(', ')}`);
}
for (const way of ways) {
  console.log(`Installing Knoll from ${way}…`);
  const folder = mkdtempSync(join(tmpdir(), 'knoll install-'));
  try {
    const installed = WAYS[way](folder);
    const { status } = spawnSync('npm', ['run', '--silent', 'test:e2e'], {
      stdio: 'inherit',
      env: { ...env, ...installed },
    });
    if (status !== 0) process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
