import { useSignal } from '@preact/signals';
import { RotateCcw, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { commands, findCommands, type CommandId } from '../../../src-core/contract/commands';
import {
  assignKey,
  commandWith,
  isChangeable,
  keysWith,
  objectionTo,
  resetKeys,
} from '../../../src-core/contract/shortcuts';
import { acceleratorOf, keysText } from '../../editor/accelerators';
import { changedKeys, hasDefaultKeys } from '../../editor/shortcuts';
import { IconButton } from '../controls/buttons';
import { Dialog } from './Dialog';

const nameOf = (id: CommandId): string => commands[id].label.replace('…', '');
const keysOf = (id: CommandId): string => keysWith(changedKeys.value, id).map(keysText).join(' or ');

/** Says why a key was not taken at once. One that another command has can still be taken from it. */
function Conflict({ pressed, onTake }: { pressed: string; onTake: () => void }): JSX.Element {
  const objection = objectionTo(pressed);
  const holder = commandWith(changedKeys.value, pressed);
  return (
    <p class="conflict" role="alert">
      {keysText(pressed)} {objection ?? `is the key for ${holder && nameOf(holder)}`}. Press another
      {objection ? '.' : ', or'}
      {!objection && (
        <button type="button" class="button" onClick={onTake}>
          Use It Here
        </button>
      )}
    </p>
  );
}

function KeyRow({ id, menu }: { id: CommandId; menu: string }): JSX.Element {
  const isRecording = useSignal(false);
  const refused = useSignal<string | undefined>(undefined);
  const name = nameOf(id);
  const text = isRecording.value ? 'Press a key…' : keysOf(id) || 'None';

  const stop = (): void => {
    isRecording.value = false;
    refused.value = undefined;
  };
  const assign = (key: string | null): void => {
    changedKeys.value = assignKey(changedKeys.value, id, key);
    stop();
  };
  const record = (event: KeyboardEvent): void => {
    const key = acceleratorOf(event);
    if (!isRecording.value || !key || key.endsWith('Tab')) return;
    event.preventDefault();
    const holder = commandWith(changedKeys.value, key);
    if (key === 'Escape' || holder === id) stop();
    else if (holder || objectionTo(key)) refused.value = key;
    else assign(key);
  };

  return (
    <li
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget as Node | null)) stop();
      }}
    >
      <small>{menu}</small>
      <span>{name}</span>
      <button
        type="button"
        class={`button key ${hasDefaultKeys(id) ? '' : 'changed'}`}
        aria-label={`Key for ${name}: ${text}`}
        aria-pressed={isRecording.value}
        onClick={() => (isRecording.value ? stop() : (isRecording.value = true))}
        onKeyDown={record}
      >
        {text}
      </button>
      <IconButton icon={X} label={`Remove the key for ${name}`} disabled={!keysOf(id)} onClick={() => assign(null)} />
      <IconButton
        icon={RotateCcw}
        label={`Reset the key for ${name}`}
        disabled={hasDefaultKeys(id)}
        onClick={() => (changedKeys.value = resetKeys(changedKeys.value, id))}
      />
      {refused.value && <Conflict pressed={refused.value} onTake={() => assign(refused.value!)} />}
    </li>
  );
}

export function KeysDialog(): JSX.Element {
  const query = useSignal('');
  const found = findCommands(query.value).filter(({ id }) => isChangeable(id));
  return (
    <Dialog title="Change Shortcuts" class="keys" summary="Click a key, then press the new one. Esc keeps the old.">
      <div class="row-controls">
        <input
          class="text"
          aria-label="Find a command"
          placeholder="Find a command"
          onInput={({ currentTarget }) => (query.value = currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
        <button
          type="button"
          class="button"
          disabled={findCommands('').every(({ id }) => hasDefaultKeys(id))}
          onClick={() => (changedKeys.value = {})}
        >
          Reset All
        </button>
      </div>
      {found.length === 0 ? (
        <p class="empty">No command has those words.</p>
      ) : (
        <ul>
          {found.map((entry) => (
            <KeyRow key={entry.id} {...entry} />
          ))}
        </ul>
      )}
    </Dialog>
  );
}
