import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { commands, findCommands } from '../../../src-core/contract/commands';
import { runCommand, stateOf } from '../../editor/actions';
import { closeDialog } from '../../editor/dialog';
import { keysText } from '../../editor/keyboard';
import { keyOf } from '../../editor/shortcuts';
import { Dialog } from './Dialog';

export function PaletteDialog(): JSX.Element {
  const query = useSignal('');
  const active = useSignal(0);
  const found = findCommands(query.value).filter(({ id }) => id !== 'edit.palette' && stateOf(id).enabled);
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
            <kbd>{keysText(keyOf(id) ?? '')}</kbd>
          </li>
        ))}
      </ul>
      {found.length === 0 && <p class="empty">No command has those words.</p>}
    </Dialog>
  );
}
