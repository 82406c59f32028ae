import { Redo2, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { commands } from '../../src-core/contract/commands';
import { tooltipOf } from '../editor/accelerators';
import { runCommand } from '../editor/actions';
import { activeTool, toolGroups } from '../tools/tools';
import { CommandButton } from './CommandButton';
import { Dialogs } from './dialogs/Dialogs';
import { Notices } from './Notices';
import { Sidebar } from './Sidebar';
import { StatusBar } from './StatusBar';
import { ViewControls } from './ViewControls';
import { ViewportPanel } from './ViewportPanel';

function ToolOptions(): JSX.Element {
  const { command, Options } = activeTool.value;
  return (
    <header class="options">
      <h1>{commands[command].label}</h1>
      <Options />
      <span class="spacer" />
      <CommandButton id="edit.undo" icon={Undo2} />
      <CommandButton id="edit.redo" icon={Redo2} />
      <button type="button" class="button" title={tooltipOf('file.export')} onClick={() => runCommand('file.export')}>
        Export…
      </button>
    </header>
  );
}

/** `renderer` names the WebGL 2 renderer, if there is one. */
export function App({ renderer }: { renderer: string | undefined }): JSX.Element {
  return (
    <>
      <nav class="rail" aria-label="Tools">
        {toolGroups.map((group) => (
          <div key={group[0].command}>
            {group.map(({ command, icon }) => (
              <CommandButton key={command} id={command} icon={icon} />
            ))}
          </div>
        ))}
      </nav>
      <ToolOptions />
      <main class="stage">
        {renderer === undefined ? (
          <p class="empty">
            Knoll needs WebGL 2 to show the land, and this computer gave none. Update its graphics driver.
          </p>
        ) : (
          <ViewportPanel renderer={renderer} />
        )}
        <ViewControls />
        <Notices />
      </main>
      <Sidebar />
      <StatusBar />
      <Dialogs />
    </>
  );
}
