import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { dialog, type BrowserWindow, type FileFilter } from 'electron';
import { writeFormats, type FileType } from '../../src-core/contract/files';
import { readableTypes } from '../formats/types';
import type { RecentFiles } from './recent';

function filterOf({ label, extensions }: FileType): FileFilter {
  // A filter takes no extension with a dot in it.
  return { name: label, extensions: extensions.filter((extension) => !extension.includes('.')) };
}

/** Native file dialogs, which start in the folder that was last used. */
export class FileDialogs {
  private lastChosen: string | undefined;

  constructor(
    private readonly window: BrowserWindow,
    private readonly recent: RecentFiles,
  ) {}

  async chooseToOpen(asLayer: boolean): Promise<string | undefined> {
    const extensions = readableTypes.flatMap((type) => type.extensions);
    const { canceled, filePaths } = await dialog.showOpenDialog(this.window, {
      title: asLayer ? 'Import as Layer' : 'Open',
      defaultPath: this.folder,
      properties: ['openFile'],
      filters: [{ label: 'Terrains', extensions }, ...readableTypes, { label: 'All files', extensions: ['*'] }].map(
        filterOf,
      ),
    });
    return canceled ? undefined : (this.lastChosen = filePaths[0]);
  }

  async chooseToSave(name: string, type: FileType): Promise<string | undefined> {
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      title: type === writeFormats.knoll ? 'Save' : 'Export',
      defaultPath: join(this.folder ?? '', `${basename(name)}.${type.extensions[0]}`),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
      filters: [filterOf(type)],
    });
    if (canceled) return undefined;
    this.lastChosen = filePath;
    if (type.extensions.includes(extname(filePath).slice(1).toLowerCase())) return filePath;
    // The dialog asked about replacing the name as typed, which is not the file that will be written.
    const completed = `${filePath}.${type.extensions[0]}`;
    return !existsSync(completed) || (await this.askToReplace(completed)) ? completed : undefined;
  }

  private get folder(): string | undefined {
    const path = this.lastChosen ?? this.recent.paths.at(0);
    return path && dirname(path);
  }

  private async askToReplace(path: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      title: 'Knoll',
      message: `“${basename(path)}” already exists. Replace it?`,
      buttons: ['Replace', 'Cancel'],
      defaultId: 1,
      cancelId: 1,
      noLink: true,
    });
    return response === 0;
  }
}
