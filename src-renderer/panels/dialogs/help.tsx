import type { JSX } from 'preact';
import { commands, commandsIn, menus } from '../../../src-core/contract/commands';
import iconUrl from '../../../resources/icon.svg';
import { keysText } from '../../editor/accelerators';
import { openDialog } from '../../editor/dialog';
import { version } from '../../editor/files';
import { keyOf } from '../../editor/shortcuts';
import { Dialog } from './Dialog';

type Line = readonly [does: string, keys: string];

const MOUSE: readonly Line[] = [
  ['Use the tool', 'Left drag'],
  ['Invert the brush', 'Ctrl+drag'],
  ['Smooth', 'Shift+drag'],
  ['Brush size and strength', 'X+drag'],
  ['Move the sun', 'L+drag'],
  ['Orbit', 'Right drag or Alt+drag'],
  ['Pan', 'Middle drag or Alt+Shift+drag'],
  ['Zoom', 'Wheel or pinch'],
  ['Orbit on a trackpad', 'Alt+scroll'],
  ['Pan on a trackpad', 'Shift+scroll'],
];

function Sheet({ title, lines }: { title: string; lines: readonly Line[] }): JSX.Element {
  return (
    <section>
      <h3>{title}</h3>
      {lines.map(([does, keys]) => (
        <p key={does}>
          {does.replace('…', '')} <kbd>{keysText(keys)}</kbd>
        </p>
      ))}
    </section>
  );
}

export function ShortcutsDialog(): JSX.Element {
  return (
    <Dialog
      title="Keyboard and Mouse"
      class="shortcuts"
      summary={
        <button type="button" class="button" onClick={() => (openDialog.value = 'keys')}>
          Change Shortcuts…
        </button>
      }
    >
      <div class="columns" role="group" aria-label="Shortcuts" tabIndex={0}>
        <Sheet title="Mouse" lines={MOUSE} />
        {menus.map((menu) => (
          <Sheet
            key={menu.label}
            title={menu.label}
            lines={commandsIn(menu).flatMap((id): Line[] => {
              const key = keyOf(id);
              return key ? [[commands[id].label, key]] : [];
            })}
          />
        ))}
      </div>
    </Dialog>
  );
}

export function AboutDialog(): JSX.Element {
  return (
    <Dialog title="About Knoll" class="about">
      <img src={iconUrl} alt="" width={80} height={80} />
      <p>
        <strong>Knoll {version.value}</strong>
        <br />A terrain editor. Free software under the MIT licence.
      </p>
    </Dialog>
  );
}
