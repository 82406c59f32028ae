import { useComputed } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { JSX } from 'preact';
import { commands, type CommandId } from '../../src-core/contract/commands';
import { tooltipOf } from '../editor/accelerators';
import { runCommand, stateOf } from '../editor/actions';
import { IconButton } from './controls/buttons';

export function CommandButton({ id, icon }: { id: CommandId; icon: LucideIcon }): JSX.Element {
  const enabled = useComputed(() => stateOf(id).enabled).value;
  const checked = useComputed(() => stateOf(id).checked).value;
  const label = useComputed(() => stateOf(id).label ?? commands[id].label).value;
  const { mark } = commands[id];
  return (
    <IconButton
      icon={icon}
      label={label}
      tooltip={tooltipOf(id, label)}
      pressed={mark && checked}
      disabled={!enabled}
      onClick={() => runCommand(id)}
    />
  );
}
