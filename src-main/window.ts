import { join } from 'node:path';
import { BrowserWindow, dialog, screen } from 'electron';
import type { Responses } from '../src-core/contract/messages';

const SAVE_ANSWERS = ['save', 'discard', 'cancel'] as const;

function createWindow(): BrowserWindow {
  const { workAreaSize } = screen.getPrimaryDisplay();
  const window = new BrowserWindow({
    title: 'Knoll',
    icon: join(import.meta.dirname, '../../resources/icon.png'),
    width: Math.min(1440, workAreaSize.width),
    height: Math.min(900, workAreaSize.height),
    minWidth: 960,
    minHeight: 600,
    backgroundColor: '#16181d',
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
  readonly native = createWindow();
  private unsaved = false;

  constructor(onCloseRequested: () => void) {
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
