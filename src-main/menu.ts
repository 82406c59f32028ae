import { basename, dirname } from 'node:path';
import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import {
  commandIds,
  commands,
  isTextKey,
  menus,
  type CommandId,
  type Menu as MenuPlan,
} from '../src-core/contract/commands';
import type { Request } from '../src-core/contract/messages';
import type { RecentFiles } from './files/recent';

type States = Request<'setState'>['commands'];

const isMac = process.platform === 'darwin';
const SEPARATOR: Item = { type: 'separator' };

/** A lone `&` would mark the next letter as the item's access key. */
function literal(label: string): string {
  return label.replaceAll('&', '&&');
}

/** The native menu bar. An item's id is its command's. */
export class AppMenu {
  private states: States = {};
  private menu = new Menu();

  constructor(
    private readonly recent: RecentFiles,
    private readonly run: (id: CommandId) => void,
    private readonly open: (path: string) => void,
  ) {
    this.rebuild();
  }

  /** Changes items in place where it can, since a rebuild closes an open menu. */
  update(states: States): void {
    const relabelled = commandIds.some(
      (id) => states[id]?.label !== this.states[id]?.label || states[id]?.key !== this.states[id]?.key,
    );
    this.states = states;
    if (relabelled) this.rebuild();
    else this.showStates();
  }

  rebuild(): void {
    const bar = menus.map((plan) => this.submenu(plan));
    this.menu = Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...bar] : bar);
    this.showStates();
    Menu.setApplicationMenu(this.menu);
  }

  private showStates(): void {
    for (const id of commandIds) {
      const item = this.menu.getMenuItemById(id);
      if (!item) continue;
      const { enabled = true, checked = false } = this.states[id] ?? {};
      item.enabled = enabled;
      // Assigning any value to a radio item, even false, selects it.
      if (item.type === 'checkbox' || (item.type === 'radio' && checked)) item.checked = checked;
    }
  }

  private submenu({ label, items }: MenuPlan): Item {
    const submenu = items.flatMap((entry): Item[] => {
      if (entry === '-') return [SEPARATOR];
      if (entry === 'recent') return [this.recentMenu()];
      if (typeof entry !== 'string') return [this.submenu(entry)];
      // On macOS, Quit is in the app menu, and the clipboard keys work only through menu items.
      if (isMac && entry === 'file.quit') return [];
      const clipboard: Item[] = [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }];
      return [...(isMac && entry === 'edit.copy' ? clipboard : []), this.commandItem(entry)];
    });
    return { label: isMac ? label : `&${label}`, submenu };
  }

  private commandItem(id: CommandId): Item {
    const { label, mark } = commands[id];
    const key = this.states[id]?.key;
    return {
      id,
      label: literal(this.states[id]?.label ?? label),
      type: mark ?? 'normal',
      accelerator: key,
      // Keys that a field can use are only shown. The renderer handles them when no field has the focus.
      registerAccelerator: key !== undefined && key.startsWith('CmdOrCtrl') && !isTextKey(key),
      click: () => {
        // Electron has already moved the tick, which only the renderer's state should do.
        this.showStates();
        this.run(id);
      },
    };
  }

  private recentMenu(): Item {
    const files = this.recent.paths.map((path, index): Item => ({
      id: `recent.${index}`,
      label: literal(`${basename(path)} — ${dirname(path)}`),
      click: () => this.open(path),
    }));
    const clear: Item = {
      id: 'recent.clear',
      label: 'Clear Recent Files',
      enabled: files.length > 0,
      click: () => this.recent.clear(),
    };
    return { id: 'recent', label: 'Open Recent', submenu: files.length > 0 ? [...files, SEPARATOR, clear] : [clear] };
  }
}
