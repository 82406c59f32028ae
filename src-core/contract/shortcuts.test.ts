import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandIds, commands } from './commands';
import {
  assignKey,
  commandWith,
  isChangeable,
  keyChanges,
  keysWith,
  objectionTo,
  resetKeys,
  type KeyChanges,
} from './shortcuts';

test('every default key is one that a user could choose', () => {
  const keys = commandIds.filter(isChangeable).flatMap((id) => commands[id].keys ?? []);
  expect(keys.filter(objectionTo)).toEqual([]);
});

test.each(['X', 'Shift+L', 'Tab', 'Left', 'Escape', 'Ö', 'CmdOrCtrl++', 'AudioVolumeUp', ''])('%j is refused', (key) =>
  expect(objectionTo(key)).toBeDefined(),
);

test('a command that loses one default key keeps its other, and gets it back', () => {
  const changes = assignKey({}, 'view.top', 'CmdOrCtrl+Shift+Z');
  expect(keysWith(changes, 'edit.redo')).toEqual(['CmdOrCtrl+Y']);
  expect(commandWith(changes, 'T')).toBeUndefined();
  expect(resetKeys(changes, 'edit.redo')).toEqual({});
});

test('after any changes and resets, the last one holds and no key runs two commands', () => {
  const id = fc.constantFrom(...(['view.top', 'view.frame', 'edit.redo', 'help.about'] as const));
  const key = fc.constantFrom('T', 'F', 'J', 'CmdOrCtrl+Y', null, undefined);
  fc.assert(
    fc.property(fc.array(fc.tuple(id, key)), (steps) => {
      let changes: KeyChanges = {};
      for (const [command, chosen] of steps) {
        changes = chosen === undefined ? resetKeys(changes, command) : assignKey(changes, command, chosen);
        const expected = chosen === undefined ? (commands[command].keys ?? []) : chosen === null ? [] : [chosen];
        expect(keysWith(changes, command)).toEqual(expected);
      }
      const keys = commandIds.flatMap((command) => keysWith(changes, command));
      expect(new Set(keys).size).toBe(keys.length);
    }),
  );
});

test('one bad stored key, or a command that is gone, costs no other change', () => {
  const changes = keyChanges.parse({ 'view.top': 'Hyper+T', 'view.frame': 'J', 'view.gone': 'T' });
  expect([commandWith(changes, 'T'), commandWith(changes, 'J')]).toEqual(['view.top', 'view.frame']);
});
