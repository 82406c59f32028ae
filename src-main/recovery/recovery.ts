import { randomUUID } from 'node:crypto';
import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { journalId } from '../../src-core/contract/recovery';
import { KnollError } from '../../src-core/errors';
import { codeOf } from '../formats/failure';
import { Journal, type JournalState } from './journal';

export interface Found {
  readonly id: string;
  /** Absent if it cannot be read. */
  readonly state?: JournalState;
}

/** A folder of journals that every running editor shares: this editor's own, and those that crashes left. */
export class Recovery {
  /** The journal of this editor's page that crashed. */
  interruptedId: string | undefined;
  private own: Promise<Journal> | undefined;
  /** Each stays on disk until its work is in this editor's own journal, or is discarded. */
  private readonly taken = new Map<string, Journal>();

  constructor(private readonly root: string) {}

  journal(): Promise<Journal> {
    return (this.own ??= this.claim(randomUUID()).then(
      (journal) => journal!,
      (error: unknown) => {
        this.own = undefined;
        throw error;
      },
    ));
  }

  /** Sets the journal aside for the next page to recover. */
  async interrupt(): Promise<void> {
    const journal = await this.giveUpOwn();
    if (!journal?.hasState) return journal?.remove();
    this.taken.set(journal.id, journal);
    this.interruptedId = journal.id;
  }

  /** The work that no other running editor has, newest first. A journal with nothing unsaved in it is deleted. */
  async find(): Promise<Found[]> {
    const found: Found[] = [];
    await mkdir(this.root, { recursive: true });
    for (const id of await readdir(this.root)) {
      if (!journalId.safeParse(id).success) continue;
      const journal = this.taken.get(id) ?? (await this.claim(id));
      if (!journal) continue;
      const { state, isWanted } = await journal.readState().then(
        (read) => ({ state: read, isWanted: read.unsaved || id === this.interruptedId }),
        (error: unknown) => ({ state: undefined, isWanted: codeOf(error) !== 'ENOENT' }),
      );
      if (isWanted) found.push({ id, state });
      if (!isWanted) this.taken.delete(id);
      if (!this.taken.has(id)) await (isWanted ? journal.release() : journal.remove());
    }
    return found.toSorted((a, b) => (b.state?.time ?? 0) - (a.state?.time ?? 0));
  }

  async take(id: string): Promise<Journal> {
    const journal = this.taken.get(id) ?? (await this.claim(id));
    if (!journal) throw new KnollError('another Knoll window has opened it');
    this.taken.set(id, journal);
    return journal;
  }

  async discard(id: string): Promise<void> {
    const journal = await this.take(id);
    this.taken.delete(id);
    await journal.remove();
  }

  /** Deletes this editor's journal, unless the next start should find it. */
  async end(keep: boolean): Promise<void> {
    const journal = await this.giveUpOwn();
    await (keep ? journal?.release() : journal?.remove());
    for (const other of this.taken.values()) await other.release();
    this.taken.clear();
  }

  private async giveUpOwn(): Promise<Journal | undefined> {
    const { own } = this;
    this.own = undefined;
    const journal = await own?.catch(() => undefined);
    await journal?.settle();
    return journal;
  }

  private claim(id: string): Promise<Journal | undefined> {
    return Journal.claim(join(this.root, id));
  }
}
