import { commands, type CommandId } from '../../src-core/contract/commands';
import { keyChanges, keysWith, type KeyChanges } from '../../src-core/contract/shortcuts';
import { remembered } from './preferences';

export const changedKeys = remembered<KeyChanges>('shortcuts', keyChanges, {});

/** The key that is shown for a command. */
export function keyOf(id: CommandId): string | undefined {
  return keysWith(changedKeys.value, id).at(0);
}

export function hasDefaultKeys(id: CommandId): boolean {
  return keysWith(changedKeys.value, id).join() === (commands[id].keys ?? []).join();
}
