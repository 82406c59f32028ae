import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { dialog, type BrowserWindow, type FileFilter } from 'electron';
import { writeFormats, type FileType } from '../../src-core/contract/files';
import { readableTypes } from '../formats/types';
import type { RecentFiles } from './recent';
import { TEXTURE_TYPE } from './texture';

const MOST_NAMES = 12;

function listOf(paths: readonly string[]): string {
  const names = paths.slice(0, MOST_NAMES).map((path) => `“${basename(path)}”`);
  if (paths.length > MOST_NAMES) names.push(`${paths.length - MOST_NAMES} more`);
  return new Intl.ListFormat('en-GB').format(names);
}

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

  chooseToOpen(asLayer: boolean): Promise<string | undefined> {
    const extensions = readableTypes.flatMap((type) => type.extensions);
    return this.chooseAmong(asLayer ? 'Import as Layer' : 'Open', [
      { label: 'Terrains', extensions },
      ...readableTypes,
    ]);
  }

  chooseTexture(): Promise<string | undefined> {
    return this.chooseAmong('Load Texture', [TEXTURE_TYPE]);
  }

  private async chooseAmong(title: string, types: readonly FileType[]): Promise<string | undefined> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.window, {
      title,
      defaultPath: this.folder,
      properties: ['openFile'],
      filters: [...types, { label: 'All files', extensions: ['*'] }].map(filterOf),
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
    return (await this.mayReplace([completed])) ? completed : undefined;
  }

  private get folder(): string | undefined {
    const path = this.lastChosen ?? this.recent.paths.at(0);
    return path && dirname(path);
  }

  /** Asks once about all of `paths` that exist. */
  mayReplace(paths: readonly string[]): Promise<boolean> {
    return this.askToReplace(paths, ['already exists', 'already exist']);
  }

  mayReplaceChanged(paths: readonly string[]): Promise<boolean> {
    const detail = 'Those changes will be lost. To keep them, cancel and choose another name.';
    return this.askToReplace(paths, ['was changed outside this window', 'were changed outside this window'], detail);
  }

  private async askToReplace(
    paths: readonly string[],
    [one, many]: [string, string],
    detail?: string,
  ): Promise<boolean> {
    const existing = paths.filter((path) => existsSync(path));
    if (existing.length === 0) return true;
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      title: 'Knoll',
      message: `${listOf(existing)} ${existing.length === 1 ? `${one}. Replace it?` : `${many}. Replace them?`}`,
      detail,
      buttons: ['Replace', 'Cancel'],
      defaultId: 1,
      cancelId: 1,
      noLink: true,
    });
    return response === 0;
  }
}
