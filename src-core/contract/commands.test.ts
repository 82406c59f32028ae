import { expect, test } from 'vitest';
import { commandIds, commands, commandsIn, menus } from './commands';

test('no key runs two commands', () => {
  const keys = commandIds.flatMap((id) => commands[id].keys ?? []);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test('every command is in exactly one menu', () => {
  expect(menus.flatMap(commandsIn).toSorted()).toEqual(commandIds.toSorted());
});
