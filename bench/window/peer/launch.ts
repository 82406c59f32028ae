import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { ROOT } from '../../../e2e/support/cli';

export interface PeerView {
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  readonly span: number;
  readonly cells: number;
  readonly distance: number;
  readonly yaw: number;
  readonly pitch: number;
  readonly fieldOfView: number;
}

/** Bundles the peer's page, and gives the arguments with which Electron shows it. */
export async function peerArguments(view: PeerView): Promise<string[]> {
  const outDir = join(import.meta.dirname, 'peer');
  const lib = { entry: join(ROOT, 'bench/window/peer/page.ts'), name: 'peer', fileName: 'page' };
  await build({ configFile: false, logLevel: 'error', build: { outDir, lib: { ...lib, formats: ['iife'] } } });
  const page = join(outDir, 'index.html');
  writeFileSync(page, '<body style="margin: 0"><canvas></canvas><script src="page.iife.js"></script>');
  const address = `${pathToFileURL(page).href}#${encodeURIComponent(JSON.stringify(view))}`;
  return [join(import.meta.dirname, 'peer-app.mjs'), address];
}
