import { crc32 } from 'node:zlib';
import { unzipSync, Zip, ZipDeflate, type Unzipped, type UnzipFileInfo } from 'fflate';
import { z } from 'zod';
import { pack, unpack } from '../../src-core/document/pack';
import type { Terrain } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import { TILE } from '../../src-core/field/tiles';
import { MAX_JSON_BYTES, MAX_PROJECT_BYTES, MAX_PROJECT_ENTRIES } from '../../src-core/limits';
import type { Encoding, Layered } from './format';
import { pacer, type Task } from './task';

const MANIFEST = 'manifest.json';
/** The CRC-32 of every other entry. fflate does not check the zip's own. */
const CHECKSUMS = 'checksums.json';
const MAX_TILE_BYTES = 4 * TILE * TILE;
const TILES_AT_ONCE = 32;

const checksumList = z.record(z.string(), z.number());
const tileName = (index: number): string => `tiles/${index}.f32`;
const bytesOf = (tile: Float32Array): Uint8Array => new Uint8Array(tile.buffer, tile.byteOffset, tile.byteLength);
const damaged = (cause: string): KnollError => new KnollError(`the project is damaged: ${cause}. Open another copy`);

/** The same limits hold for saving and opening, so whatever is saved can be opened. */
function checkLimits(sizes: readonly number[], manifestBytes: number): void {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (total > MAX_PROJECT_BYTES || sizes.length > MAX_PROJECT_ENTRIES || manifestBytes > MAX_JSON_BYTES) {
    throw new KnollError('the project is too large: the limit is 2 GB of layer data. Delete or merge some layers');
  }
}

function isFiniteTile(tile: Float32Array): boolean {
  for (let i = 0; i < tile.length; i++) if (tile[i] - tile[i] !== 0) return false;
  return true;
}

function* zipChunks(entries: readonly (readonly [string, Uint8Array])[], task: Task): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for (const [index, [name, bytes]] of entries.entries()) {
    const entry = new ZipDeflate(name, { level: 1 });
    // A zip stores local time, so this is the same bytes in every time zone.
    entry.mtime = new Date(2000, 0, 1, 12);
    zip.add(entry);
    entry.push(bytes, true);
    yield Buffer.concat(ready.splice(0));
    task.onProgress?.(index / entries.length);
  }
  zip.end();
  yield* ready;
}

export function encodeProject(terrain: Terrain, task: Task): Encoding {
  const { manifest, tiles } = pack(terrain);
  if (!tiles.every(isFiniteTile)) throw new KnollError('a layer holds heights that are not finite. Undo the last edit');
  const json = (value: object): Uint8Array => Buffer.from(`${JSON.stringify(value, null, 1)}\n`);
  const entries = [
    [MANIFEST, json(manifest)] as const,
    ...tiles.map((tile, i) => [tileName(i), bytesOf(tile)] as const),
  ];
  entries.push([CHECKSUMS, json(Object.fromEntries(entries.map(([name, bytes]) => [name, crc32(bytes)])))]);
  checkLimits(
    entries.map(([, bytes]) => bytes.length),
    entries[0][1].length,
  );
  return { chunks: zipChunks(entries, task), outcome: () => ({ maxError: 0, warnings: [] }) };
}

function unzip(zip: Uint8Array, filter: (entry: UnzipFileInfo) => boolean): Unzipped {
  try {
    return unzipSync(zip, { filter });
  } catch (error) {
    throw error instanceof KnollError ? error : damaged('it is cut short or its data is corrupt');
  }
}

/** The size of each entry once inflated. Nothing is inflated. */
function listEntries(zip: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  unzip(zip, ({ name, size, originalSize }) => {
    if (sizes.has(name) || sizes.size > MAX_PROJECT_ENTRIES || size > 2 * originalSize + 1024) {
      throw damaged('its list of contents is corrupt');
    }
    sizes.set(name, originalSize);
    return false;
  });
  checkLimits([...sizes.values()], Math.max(sizes.get(MANIFEST) ?? 0, sizes.get(CHECKSUMS) ?? 0));
  return sizes;
}

function parseEntry(entries: Unzipped, name: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(entries[name]));
  } catch {
    throw damaged(`${name} is missing or corrupt`);
  }
}

export async function decodeProject(zip: Buffer, task: Task): Promise<Layered> {
  if (zip.toString('latin1', 0, 2) !== 'PK') {
    throw new KnollError('it is not a Knoll project. If it is another type of file, give it the right extension');
  }
  const sizes = listEntries(zip);
  if (!sizes.has(MANIFEST)) throw new KnollError(`it is a zip file but not a Knoll project: it has no ${MANIFEST}`);

  const tiles: Float32Array[] = [];
  for (let size; (size = sizes.get(tileName(tiles.length))) !== undefined;) {
    if (size > MAX_TILE_BYTES || size % 4 !== 0) throw damaged(`${tileName(tiles.length)} has the wrong size`);
    tiles.push(new Float32Array(size / 4));
  }

  const head = unzip(zip, ({ name }) => name === MANIFEST || name === CHECKSUMS);
  const checksums = checksumList.safeParse(parseEntry(head, CHECKSUMS)).data;
  const verify = (entries: Unzipped, name: string): void => {
    if (entries[name].length !== sizes.get(name) || crc32(entries[name]) !== checksums?.[name]) {
      throw damaged(`${name} does not match its checksum`);
    }
  };
  verify(head, MANIFEST);
  // The tiles are still empty: the manifest is checked against their sizes before any is inflated.
  const terrain = unpack({ manifest: parseEntry(head, MANIFEST), tiles });

  const pace = pacer(task);
  for (let first = 0; first < tiles.length; first += TILES_AT_ONCE) {
    await pace(first / tiles.length);
    const batch = new Map(tiles.slice(first, first + TILES_AT_ONCE).map((tile, i) => [tileName(first + i), tile]));
    const entries = unzip(zip, ({ name }) => batch.has(name));
    for (const [name, tile] of batch) {
      verify(entries, name);
      bytesOf(tile).set(entries[name]);
      if (!isFiniteTile(tile)) throw damaged(`${name} holds values that are not finite`);
    }
  }
  return { terrain, isProject: true };
}
