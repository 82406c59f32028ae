import { join } from 'node:path';
import { BrowserWindow, dialog, nativeTheme, type BrowserWindowConstructorOptions } from 'electron';
import type { Responses } from '../src-core/contract/messages';
import { placedWindow } from './placement';
import type { Preferences } from './preferences';

const SAVE_ANSWERS = ['save', 'discard', 'cancel'] as const;

function createWindow(placement: BrowserWindowConstructorOptions): BrowserWindow {
  const window = new BrowserWindow({
    ...placement,
    title: 'Knoll',
    icon: join(import.meta.dirname, '../../resources/icon.png'),
    backgroundColor: nativeTheme.themeSource === 'light' ? '#f6f6f4' : '#1e2127',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  window.on('page-title-updated', (event) => event.preventDefault());
  window.webContents.on('will-frame-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // WebRTC's packets pass by both the content security policy and the request filter.
  window.webContents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  return window;
}

/** The one window. It does not close over unsaved changes until the renderer says so. */
export class EditorWindow {
  readonly native: BrowserWindow;
  unsaved = false;

  constructor(preferences: Preferences, onCloseRequested: () => void) {
    this.native = placedWindow(preferences, createWindow);
    this.native.on('close', (event) => {
      // A crashed renderer could never answer.
      if (!this.unsaved || this.native.webContents.isCrashed()) return;
      event.preventDefault();
      onCloseRequested();
    });
  }

  showDocument(name: string, unsaved: boolean): void {
    this.unsaved = unsaved;
    this.native.setTitle(`${unsaved ? '• ' : ''}${name} — Knoll`);
    this.native.setDocumentEdited(unsaved);
  }

  async askToSave(name: string): Promise<Responses['askToSave']> {
    const { response } = await dialog.showMessageBox(this.native, {
      type: 'warning',
      title: 'Knoll',
      message: `Save the changes to “${name}”?`,
      detail: 'They will be lost if you do not save them.',
      buttons: ['Save', "Don't Save", 'Cancel'],
      defaultId: 0,
      cancelId: 2,
      noLink: true,
    });
    return SAVE_ANSWERS[response];
  }

  closeWithoutAsking(): void {
    this.unsaved = false;
    this.native.close();
  }
}
