import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { commands, commandsIn, menus } from '../../../src-core/contract/commands';
import { runCommand, stateOf } from '../../editor/actions';
import { closeDialog } from '../../editor/dialog';
import { keysText } from '../../editor/keyboard';
import { Dialog } from './Dialog';

const ENTRIES = menus.flatMap((menu) => commandsIn(menu).map((id) => ({ id, menu: menu.label })));

export function PaletteDialog(): JSX.Element {
  const query = useSignal('');
  const active = useSignal(0);
  const words = query.value.toLowerCase().split(/\s+/);
  const found = ENTRIES.filter(({ id, menu }) => {
    const text = `${menu} ${commands[id].label}`.toLowerCase();
    return id !== 'edit.palette' && stateOf(id).enabled && words.every((word) => text.includes(word));
  });
  const chosen = found.at(active.value);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || found.length === 0) return;
    event.preventDefault();
    active.value = (active.value + step + found.length) % found.length;
    document.getElementById(found[active.value].id)?.scrollIntoView({ block: 'nearest' });
  };

  return (
    <Dialog
      bare
      title="Find a Command"
      class="palette"
      action={{ label: 'Run', disabled: !chosen, run: () => chosen && runCommand(chosen.id) }}
    >
      <input
        role="combobox"
        aria-label="Command"
        aria-expanded
        aria-controls="found-commands"
        aria-activedescendant={chosen?.id}
        placeholder="Find a command"
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          query.value = currentTarget.value;
          active.value = 0;
        }}
      />
      <ul id="found-commands" role="listbox" aria-label="Commands">
        {found.map(({ id, menu }) => (
          <li
            key={id}
            id={id}
            role="option"
            aria-selected={id === chosen?.id}
            onClick={() => {
              closeDialog();
              runCommand(id);
            }}
          >
            <small>{menu}</small>
            <span>{commands[id].label}</span>
            {commands[id].keys && <kbd>{keysText(commands[id].keys[0])}</kbd>}
          </li>
        ))}
      </ul>
      {found.length === 0 && <p class="empty">No command has those words.</p>}
    </Dialog>
  );
}
