import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Preferences } from './preferences';

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), 'knoll-preferences-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'preferences.json');
}

test('two copies keep each other’s changes', () => {
  const path = scratchFile();
  const [first, second] = [new Preferences(path), new Preferences(path)];
  first.set('theme', 'light');
  second.set('a "quoted" key', { size: [1, 2] });
  first.write();
  second.write();
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({ theme: 'light', 'a "quoted" key': { size: [1, 2] } });
});

test('a change is written without being asked', async () => {
  const path = scratchFile();
  new Preferences(path).set('sun', 30);
  await expect.poll(() => new Preferences(path).all(), { timeout: 20_000 }).toEqual({ sun: 30 });
});

test.each(['{ "cut": ', '[1]', 'null'])('a file that holds %s gives the defaults', (text) => {
  const path = scratchFile();
  writeFileSync(path, text);
  expect(new Preferences(path).all()).toEqual({});
});
