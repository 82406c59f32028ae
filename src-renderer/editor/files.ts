import { batch, signal } from '@preact/signals';
import type { FileRef } from '../../src-core/contract/messages';
import { indexBeneathPins, insertLayer, type Terrain } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import { extentOf } from '../../src-core/field/grid';
import { heightmap } from '../../src-core/layers/heightmap';
import { isKind } from '../../src-core/layers/layer';
import { request } from './bridge';
import { reportProgress } from './busy';
import { attempt, notices, notify } from './notices';
import {
  edit,
  isUnsaved,
  openings,
  openTerrain,
  origin,
  savedTerrain,
  selectedLayerId,
  settledTerrain,
  terrain,
  UNTITLED,
} from './session';
import { readFile, writeFile } from './transfer';

export const version = signal('');

let isAsking = false;

/** The open terrain's name without its extension. */
export function baseName(): string {
  return origin.value.name.replace(/(?<=.)\.[^.]*$/, '');
}

/** Returns whether it saved. */
export async function save(askForName: boolean): Promise<boolean> {
  const opening = openings.value;
  const file =
    (!askForName && origin.value.project) || (await request('chooseToSave', { name: baseName(), format: 'knoll' }));
  if (!file) return false;
  const saving = settledTerrain();
  await writeFile(file, saving, { format: 'knoll' });
  if (opening === openings.value) {
    batch(() => {
      savedTerrain.value = saving;
      origin.value = { name: file.name, project: file };
    });
  }
  return true;
}

/** Asks what to do with unsaved changes, and returns whether the terrain may be closed. */
export async function mayDiscard(): Promise<boolean> {
  settledTerrain();
  if (isAsking) return false;
  isAsking = true;
  try {
    // Changes made while a slow save ran are asked about in turn.
    while (isUnsaved.value) {
      const answer = await request('askToSave', { name: origin.value.name });
      if (answer === 'discard') return true;
      if (answer === 'cancel' || !(await save(false))) return false;
    }
    return true;
  } finally {
    isAsking = false;
  }
}

export async function startTerrain(fresh: Terrain): Promise<boolean> {
  if (!(await mayDiscard())) return false;
  openTerrain(fresh, { name: UNTITLED });
  return true;
}

/** Reads first and asks second, so that a file that cannot be read never costs the open terrain. */
async function open(file: FileRef): Promise<void> {
  const { terrain: opened, report } = await readFile(file, {}, true);
  const saved = savedTerrain.value;
  if (!(await mayDiscard())) return;
  // The answer may have been to save over the very file that was read.
  if (savedTerrain.value !== saved && report.isProject) return open(file);
  notices.value = [];
  openTerrain(opened, { name: file.name, project: report.isProject ? file : undefined });
  for (const warning of report.warnings) notify('warning', warning);
}

export async function chooseAndOpen(): Promise<void> {
  const file = await request('chooseToOpen', { asLayer: false });
  if (file) await open(file);
}

export async function importAsLayer(): Promise<void> {
  const file = await request('chooseToOpen', { asLayer: true });
  if (!file) return;
  const { terrain: imported, report } = await readFile(file, {}, false);
  const [source] = imported.layers;
  if (imported.layers.length !== 1 || !isKind(source, heightmap)) {
    throw new KnollError(`${file.name} has layers of its own. Export it as a heightmap, and import that`);
  }
  const [across, down] = extentOf(terrain.value.grid);
  const layer = { ...source, params: { ...source.params, position: [across / 2, down / 2] } };
  edit('Import Layer', (now) => insertLayer(now, layer, indexBeneathPins(now)));
  selectedLayerId.value = layer.id;
  for (const warning of report.warnings) notify('warning', warning);
}

export async function quit(): Promise<void> {
  if (await mayDiscard()) await request('close', undefined);
}

/** Listens to main, and opens the file that the app was started with, or else `first`. */
export async function connectFiles(first: Terrain): Promise<void> {
  window.knoll.on('open', (file) => attempt(() => open(file)));
  window.knoll.on('closeRequested', () => attempt(quit));
  window.knoll.on('progress', reportProgress);
  const start = await request('ready', undefined);
  version.value = start.version;
  try {
    if (start.file) await open(start.file);
  } finally {
    if (openings.value === 0) openTerrain(first, { name: UNTITLED });
  }
}
