import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Mirror } from '../../src-core/document/mirror';
import { pack, salvage } from '../../src-core/document/pack';
import { keep, storeOf, version } from './fixtures/versions';
import type { Journal } from './journal';
import { Recovery } from './recovery';

let root: string;
let editors: Recovery[];
beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'knoll-'));
  editors = [1, 2, 3].map(() => new Recovery(root));
});
afterEach(async () => {
  for (const editor of editors) await editor.end(true);
  fs.rmSync(root, { recursive: true });
});

async function contentOf(journal: Journal) {
  const { manifest, tiles } = await journal.readState();
  return salvage({ manifest, tiles: await journal.readTiles(tiles) });
}
const expectToHold = async (journal: Journal, number: number) =>
  expect(JSON.stringify(pack((await contentOf(journal)).terrain)) === JSON.stringify(pack(version(number)))).toBe(true);
const idsFound = async (editor: Recovery) => (await editor.find()).map(({ id }) => id);

test('only the tiles that changed are written, and their space is used again', async () => {
  const journal = await editors[0].journal();
  const put = vi.spyOn(journal, 'put');
  const mirror = new Mirror();
  const written: number[] = [];
  // Going back is an undo, whose tiles have been freed by then.
  for (const number of [1, 1, 2, 3, 4, 5, 4, 1]) {
    await mirror.update(version(number), storeOf(journal));
    written.push(put.mock.calls.flat(2).length);
    put.mockClear();
    await expectToHold(journal, number);
    expect(fs.statSync(join(root, journal.id, 'tiles.bin')).size).toBeLessThan(24 * 2 ** 18);
  }
  expect(written).toEqual([12, 0, 6, 6, 6, 6, 6, 12]);
});

test('a journal that is deleted while the editor runs is written afresh', async () => {
  const journal = await editors[0].journal();
  const mirror = new Mirror();
  await mirror.update(version(1), storeOf(journal));
  fs.rmSync(root, { recursive: true });
  await mirror.update(version(2), storeOf(journal));
  await expectToHold(journal, 2);
});

test('a damaged tile is lost alone, and a damaged state is still offered', async () => {
  const journal = await editors[0].journal();
  await keep(journal, version(1));
  const path = join(root, journal.id, 'tiles.bin');
  fs.writeFileSync(path, fs.readFileSync(path).fill(7, 100, 101));
  expect((await contentOf(journal)).loss).toBe('layer "Sculpt" has lost 1 of 12 tiles');
  await editors[0].end(true);
  fs.writeFileSync(join(root, journal.id, 'state.json'), '{');
  expect(await editors[1].find()).toEqual([{ id: journal.id, state: undefined }]);
});

test("a running editor's journal is out of reach, and one that is left goes to one editor", async () => {
  const [first, second, third] = editors;
  const journal = await first.journal();
  await keep(journal, version(1));
  expect(await idsFound(second)).toEqual([]);
  await expect(second.discard(journal.id)).rejects.toThrow('another Knoll window');
  await first.end(true);

  expect([await idsFound(second), await idsFound(third)]).toEqual([[journal.id], [journal.id]]);
  const takes = await Promise.allSettled([second.take(journal.id), third.take(journal.id)]);
  expect(takes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
  // Taken but not yet replaced, it outlives its taker.
  await Promise.all([second.end(false), third.end(false)]);
  await expectToHold(await first.take(journal.id), 1);
});

test('saved work is cleared away, unless it is of the page that just crashed', async () => {
  const [first, second] = editors;
  const journal = await first.journal();
  await keep(journal, version(1), false);
  await first.interrupt();
  // The next page crashes too, before it has committed anything.
  await (await first.journal()).put([new Float32Array(4)]);
  await first.interrupt();
  expect([await idsFound(second), await idsFound(first)]).toEqual([[], [journal.id]]);
  await first.end(false);
  fs.writeFileSync(join(root, 'notes.txt'), '');
  expect([await idsFound(second), fs.readdirSync(root)]).toEqual([[], ['notes.txt']]);
});

test('work that was recovered just before a second kill is found once', async () => {
  const [first, second, third] = editors;
  const [older, newer] = [await first.journal(), await second.journal()];
  await keep(older, version(1));
  await newer.commit({ manifest: {}, name: 'land.knoll', unsaved: true, replaces: [older.id] }, []);
  await Promise.all([first.end(true), second.end(true)]);
  expect([await idsFound(third), fs.readdirSync(root)]).toEqual([[newer.id], [newer.id]]);
});
