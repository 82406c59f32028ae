import { expect, test } from 'vitest';
import { commandIds, commands, commandsIn, findCommands, menus } from './commands';

test('no key runs two commands', () => {
  const keys = commandIds.flatMap((id) => commands[id].keys ?? []);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test('every command is in exactly one menu', () => {
  expect(menus.flatMap(commandsIn).toSorted()).toEqual(commandIds.toSorted());
});

test.each([
  ['Cross section', 'tool.ruler'],
  ['change seed', 'terrain.reseed'],
  ['road', 'tool.path'],
  ['highlight slopes', 'show.steep'],
])('"%s" finds %s', (query, id) => {
  expect(findCommands(query).map((found) => found.id)).toEqual([id]);
});
