import { existsSync, readFileSync } from 'node:fs';
import { run } from './run.mjs';

function packagesIn(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {};
}

/** Runs `npm ci` unless npm's own record of node_modules agrees with the lockfile. */
export function installNodePackages() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const upToDate = Object.entries(packagesIn('package-lock.json')).every(([path, { version, optional, devOptional }]) =>
    installed[path] ? installed[path].version === version : path === '' || optional || devOptional,
  );
  if (upToDate) return;
  console.log('Installing npm packages…');
  // The only script that matters is `prepare`, and a build follows anyway.
  // On Windows npm is a batch file, which only a shell can start.
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
    shell: process.platform === 'win32',
  });
}
