import { commands, type CommandId } from '../../src-core/contract/commands';
import { keyOf } from './shortcuts';

const IS_MAC = navigator.userAgent.includes('Macintosh');
const KEY_NAMES: Readonly<Record<string, string>> = {
  ' ': 'Space',
  ArrowUp: 'Up',
  ArrowDown: 'Down',
  ArrowLeft: 'Left',
  ArrowRight: 'Right',
};
const MODIFIERS = /^(Control|Shift|Alt|AltGraph|Meta|CapsLock|NumLock|Dead)$/;

export function hasCtrl(event: KeyboardEvent | MouseEvent): boolean {
  return IS_MAC ? event.metaKey : event.ctrlKey;
}

/** An accelerator as this platform writes it. */
export function keysText(keys: string): string {
  return keys.replace(/CmdOrCtrl|Ctrl/, IS_MAC ? 'Cmd' : 'Ctrl').replace('Escape', 'Esc');
}

/** Text followed by the keys that some commands have now. */
export function withKeys(text: string, ...ids: CommandId[]): string {
  const keys = ids.flatMap((id) => keyOf(id) ?? []).map(keysText);
  return keys.length > 0 ? `${text} (${keys.join(' and ')})` : text;
}

export function tooltipOf(id: CommandId, label = commands[id].label): string {
  return withKeys(label, id);
}

/** Undefined for a modifier by itself, and for the keys that belong to the desktop. */
export function acceleratorOf(event: KeyboardEvent): string | undefined {
  if (MODIFIERS.test(event.key) || (IS_MAC ? event.ctrlKey : event.metaKey)) return undefined;
  // The place of a key stands in where the layout has other letters there, or digits only with Shift.
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const key = KEY_NAMES[event.key] ?? (/^[a-z0-9[\]=-]$|../i.test(event.key) ? event.key : (place ?? event.key));
  // Some layouts need Shift or Alt to type a symbol.
  const isSymbol = /^[^a-z0-9]$/i.test(key);
  const altGraph = event.getModifierState('AltGraph');
  const held = [
    hasCtrl(event) && !altGraph && 'CmdOrCtrl',
    event.altKey && !isSymbol && 'Alt',
    event.shiftKey && !isSymbol && 'Shift',
  ];
  return [...held.filter(Boolean), key === '+' ? 'Plus' : key.length === 1 ? key.toUpperCase() : key].join('+');
}
