import type { Events } from '../../src-core/contract/messages';

export const REQUEST_CHANNEL = 'knoll:request';

/** Carries the path of a dropped file. Only the preload script can send on it. */
export const DROP_CHANNEL = 'knoll:drop';

export function eventChannel(name: keyof Events): string {
  return `knoll:event:${name}`;
}
