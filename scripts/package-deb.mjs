// Makes dist/knoll.deb from the folder that `npm run package:dir` built.
// electron-builder's own deb target downloads a Ruby to do this, and needs a home page and a maintainer's address.
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from './setup/run.mjs';
import { EDITOR_NEEDS } from './setup/system-packages.mjs';

process.chdir(`${import.meta.dirname}/..`);
const { version, description } = JSON.parse(readFileSync('package.json', 'utf8'));
const app = process.arch === 'x64' ? 'dist/linux-unpacked' : `dist/linux-${process.arch}-unpacked`;

// The desktop's own triggers notice these, so the package needs no install script.
const CONTENTS = {
  'opt/knoll': app,
  'usr/share/applications/knoll.desktop': 'packaging/linux/knoll.desktop',
  'usr/share/mime/packages/knoll.xml': 'packaging/linux/knoll.xml',
  'usr/share/icons/hicolor/512x512/apps/knoll.png': 'resources/icon.png',
  'usr/share/icons/hicolor/scalable/apps/knoll.svg': 'resources/icon.svg',
  'usr/share/doc/knoll/copyright': 'LICENSE',
};

// Debian's WebGL libraries, which the fallback Electron has, need one library more.
const needsXnvCtrl = readFileSync(join(app, 'libGLESv2.so')).includes('libXNVCtrl.so');

const root = mkdtempSync(join(tmpdir(), 'knoll-deb-'));
try {
  for (const [to, from] of Object.entries(CONTENTS)) cpSync(from, join(root, to), { recursive: true });
  for (const folder of ['usr/bin', 'DEBIAN']) mkdirSync(join(root, folder));
  symlinkSync('../../opt/knoll/bin/knoll', join(root, 'usr/bin/knoll'));
  const control = {
    Package: 'knoll',
    Version: version,
    Architecture: run('dpkg', ['--print-architecture']).trim(),
    Maintainer: 'The Knoll authors',
    Section: 'graphics',
    Priority: 'optional',
    'Installed-Size': parseInt(run('du', ['-sk', root])),
    Depends: [...EDITOR_NEEDS.map(({ name }) => `${name} | ${name}t64`), ...(needsXnvCtrl ? ['libxnvctrl0'] : [])].join(
      ', ',
    ),
    Description: description,
  };
  writeFileSync(
    join(root, 'DEBIAN/control'),
    Object.entries(control)
      .map(([key, value]) => `${key}: ${value}\n`)
      .join(''),
  );
  run('chmod', ['-R', 'u=rwX,go=rX', root]);
  // Chromium's sandbox needs this where the kernel gives users no namespaces, as on Ubuntu 24.04.
  chmodSync(join(root, 'opt/knoll/chrome-sandbox'), 0o4755);
  run('dpkg-deb', ['--root-owner-group', '-Zzstd', '-z6', '--build', root, 'dist/knoll.deb']);
  console.log('Wrote dist/knoll.deb');
} finally {
  rmSync(root, { recursive: true });
}
