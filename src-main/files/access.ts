import { basename } from 'node:path';
import { writeFormats, type WriteFormat } from '../../src-core/contract/files';
import type { FileRef } from '../../src-core/contract/messages';
import { KnollError } from '../../src-core/errors';

interface Grant {
  readonly path: string;
  readonly readable: boolean;
  writableAs?: WriteFormat;
}

/** The files that the user chose, and what each was chosen for. A token is a place in this list. */
export class FileAccess {
  private readonly grants: Grant[] = [];

  grantRead(path: string): FileRef {
    return this.add({ path, readable: true });
  }

  grantWrite(path: string, format: WriteFormat): FileRef {
    return this.add({ path, readable: false, writableAs: format });
  }

  /** For a file that proved to be a project. An opened heightmap is never saved over. */
  allowSaving(token: number): void {
    this.find(token).writableAs = 'knoll';
  }

  pathToRead(token: number): string {
    const { path, readable } = this.find(token);
    if (!readable) throw new KnollError(`${basename(path)} was not chosen to be opened`);
    return path;
  }

  pathToWrite(token: number, format: WriteFormat): string {
    const { path, writableAs } = this.find(token);
    if (writableAs !== format) {
      throw new KnollError(`${basename(path)} was not chosen to be written as ${writeFormats[format].label}`);
    }
    return path;
  }

  private add(grant: Grant): FileRef {
    return { token: this.grants.push(grant) - 1, name: basename(grant.path) };
  }

  private find(token: number): Grant {
    const grant = this.grants.at(token);
    if (!grant) throw new KnollError('no such file was chosen');
    return grant;
  }
}
