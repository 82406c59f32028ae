import { commands, isTextKey, type CommandId } from '../../src-core/contract/commands';
import { commandWith } from '../../src-core/contract/shortcuts';
import { runCommand } from './actions';
import { openDialog } from './dialog';
import { changedKeys, keyOf } from './shortcuts';

const IS_MAC = navigator.userAgent.includes('Macintosh');
const KEY_NAMES: Readonly<Record<string, string>> = {
  ' ': 'Space',
  ArrowUp: 'Up',
  ArrowDown: 'Down',
  ArrowLeft: 'Left',
  ArrowRight: 'Right',
};
const MODIFIERS = /^(Control|Shift|Alt|AltGraph|Meta|CapsLock|NumLock|Dead)$/;
const REPEATING = /^(brush\.|edit\.(undo|redo))/;

export function hasCtrl(event: KeyboardEvent | MouseEvent): boolean {
  return IS_MAC ? event.metaKey : event.ctrlKey;
}

/** An accelerator as this platform writes it. */
export function keysText(keys: string): string {
  return keys.replace(/CmdOrCtrl|Ctrl/, IS_MAC ? 'Cmd' : 'Ctrl').replace('Escape', 'Esc');
}

/** A command's label with its key, for a tooltip. */
export function tooltipOf(id: CommandId, label = commands[id].label): string {
  const key = keyOf(id);
  return key ? `${label} (${keysText(key)})` : label;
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

/** Whether the focused control keeps this key for itself. */
function staysInControl(target: EventTarget | null, accelerator: string): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('textarea, input:not([type=checkbox], [type=radio])')) {
    return !accelerator.startsWith('CmdOrCtrl') || isTextKey(accelerator);
  }
  if (accelerator === 'CmdOrCtrl+C') return getSelection()?.isCollapsed === false;
  return accelerator === 'Space' && target.matches('button, input, select, summary');
}

/** Handles every shortcut here, so that keys typed in a field stay there. */
export function connectKeyboard(): void {
  window.addEventListener('keydown', (event) => {
    const accelerator = acceleratorOf(event);
    const id = accelerator && commandWith(changedKeys.value, accelerator);
    if (!id || event.defaultPrevented || openDialog.value || staysInControl(event.target, accelerator)) return;
    if (accelerator === 'Escape' && document.querySelector(':popover-open')) return;
    event.preventDefault();
    if (event.repeat && !REPEATING.test(id)) return;
    // Leaving a field commits what was typed, so that Ctrl+S saves it.
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement) event.target.blur();
    runCommand(id);
  });
}
