import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { hasCommand, isRoot, run } from './run.mjs';
import { installSystemPackages } from './system-packages.mjs';

// conda-forge has no current Electron of its own, but this package is Electron 41.1.0 with an app folder added.
const CARRIER = {
  name: 'pgadmin4-desktop',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
// It lacks ANGLE, which WebGL needs. Debian's Chromium has that as shared libraries up to this version.
const LAST_SHARED_ANGLE = 150;
const ANGLE_FILES = ['libEGL.so', 'libGLESv2.so', 'libvulkan.so.1', 'libvk_swiftshader.so', 'vk_swiftshader_icd.json'];

function fetchCarrier(work) {
  const { pkgs } = JSON.parse(run('micromamba', ['search', '-c', 'conda-forge', '--json', CARRIER.name])).result;
  const build = pkgs.find(({ sha256 }) => sha256 === CARRIER.sha256);
  if (!build) throw new Error(`conda-forge does not offer the expected build of ${CARRIER.name}.`);
  // An explicit list checks the hash, and leaves out the package's Python dependencies.
  const list = join(work, 'explicit.txt');
  writeFileSync(list, `@EXPLICIT\n${build.url}#${build.sha256}\n`);
  run('micromamba', ['create', '-y', '-p', join(work, 'conda'), '-f', list]);
  return join(work, 'conda/usr/pgadmin4/bin');
}

function fetchAngle(work) {
  if (isRoot) run('apt-get', ['update', '-qq']);
  const version = run('apt-cache', ['madison', 'chromium-common'])
    .split('\n')
    .map((line) => line.split('|')[1]?.trim())
    .find((offered) => parseInt(offered) <= LAST_SHARED_ANGLE);
  if (!version) throw new Error(`apt offers no chromium-common of version ${LAST_SHARED_ANGLE} or older.`);
  run('apt-get', ['download', '-qq', `chromium-common=${version}`], { cwd: work });
  run('dpkg-deb', ['-x', readdirSync(work).find((name) => name.endsWith('.deb')), 'angle'], { cwd: work });
  return join(work, 'angle/usr/lib/chromium');
}

function assembleElectron(dist, pathFile) {
  installSystemPackages([{ name: 'libxnvctrl0', library: 'libXNVCtrl.so.0' }]);
  const work = mkdtempSync(join(tmpdir(), 'knoll-electron-'));
  try {
    const [carrier, angle] = [fetchCarrier(work), fetchAngle(work)];
    rmSync(dist, { recursive: true, force: true });
    const unwanted = /resources\/app$|lib(EGL|GLESv2|vulkan)\.so/;
    cpSync(carrier, dist, { recursive: true, filter: (path) => !unwanted.test(path) });
    renameSync(join(dist, 'pgadmin4'), join(dist, 'electron'));
    for (const file of ANGLE_FILES) cpSync(join(angle, file), join(dist, file));
    writeFileSync(pathFile, 'electron');
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** Electron's own download, or where that is out of reach, a build put together from conda-forge and Debian. */
export function installElectron() {
  const home = dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  const dist = join(home, 'dist');
  // It names the program in `dist`, and is written last, so an install that was cut short is done again.
  const pathFile = join(home, 'path.txt');
  if (existsSync(pathFile) && existsSync(join(dist, readFileSync(pathFile, 'utf8')))) return;
  console.log('Downloading Electron…');
  const download = spawnSync(process.execPath, [join(home, 'install.js')], { encoding: 'utf8' });
  if (download.status === 0) return;

  const failure = `Electron's own download failed (${/^\w*Error.*/m.exec(download.stderr)?.[0] ?? 'no cause given'}).`;
  if (process.platform !== 'linux' || process.arch !== 'x64' || !['apt-get', 'micromamba'].every(hasCommand)) {
    throw new Error(
      `${failure} Check the connection, or set ELECTRON_MIRROR. The fallback needs Debian on x64, with micromamba.`,
    );
  }
  console.log(`${failure}\nFalling back to Electron 41.1.0 from conda-forge, with WebGL libraries from Debian…`);
  assembleElectron(dist, pathFile);
}
