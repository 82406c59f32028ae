import { commandIds, commands, isTextKey, type CommandId } from '../../src-core/contract/commands';
import { runCommand } from './actions';
import { openDialog } from './dialog';

const IS_MAC = navigator.userAgent.includes('Macintosh');
const KEY_NAMES: Readonly<Record<string, string>> = {
  ' ': 'Space',
  ArrowUp: 'Up',
  ArrowDown: 'Down',
  ArrowLeft: 'Left',
  ArrowRight: 'Right',
};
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
  const { keys } = commands[id];
  return keys ? `${label} (${keysText(keys[0])})` : label;
}

function acceleratorOf(event: KeyboardEvent): string {
  // The place of a key stands in where the layout has other letters there, or digits only with Shift.
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const key = KEY_NAMES[event.key] ?? (/^[a-z0-9[\]=-]$|../i.test(event.key) ? event.key : (place ?? event.key));
  const isSymbol = /^[[\]=-]$/.test(key);
  const altGraph = event.getModifierState('AltGraph');
  const held = [
    hasCtrl(event) && !altGraph && 'CmdOrCtrl',
    event.altKey && !isSymbol && 'Alt',
    event.shiftKey && !isSymbol && 'Shift',
  ];
  return [...held.filter(Boolean), key.length === 1 ? key.toUpperCase() : key].join('+');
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
    const id = commandIds.find((candidate) => commands[candidate].keys?.includes(accelerator));
    if (!id || event.defaultPrevented || openDialog.value || staysInControl(event.target, accelerator)) return;
    if (accelerator === 'Escape' && document.querySelector(':popover-open')) return;
    event.preventDefault();
    if (event.repeat && !REPEATING.test(id)) return;
    // Leaving a field commits what was typed, so that Ctrl+S saves it.
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement) event.target.blur();
    runCommand(id);
  });
}
