import type { Field } from '../field/field';
import type { Terrain } from './terrain';

const DEFAULT_BYTE_LIMIT = 512 * 2 ** 20;
const STEP_LIMIT = 1000;

interface Step {
  readonly terrain: Terrain;
  /** Names the change that led to `terrain`. */
  readonly label: string;
  /** The size of the tiles that this change replaced, which only history keeps alive. */
  readonly replacedBytes: number;
}

/** The only way to change a terrain. However often it is updated, it is one undo step. */
export interface Transaction {
  readonly start: Terrain;
  isOpen(): boolean;
  update(terrain: Terrain): void;
  commit(): void;
  cancel(): void;
}

function fieldsOf({ layers, materials = [] }: Terrain): Field[] {
  return [...layers, ...materials].flatMap(({ fields }) =>
    Object.values(fields).filter((field) => field !== undefined),
  );
}

function bytesReplaced(before: Terrain, after: Terrain): number {
  const [older, newer] = [fieldsOf(before), fieldsOf(after)];
  const replaced = new Set(older.filter((field) => !newer.includes(field)).flatMap((field) => field.tiles));
  for (const field of newer) if (!older.includes(field)) for (const tile of field.tiles) replaced.delete(tile);
  return [...replaced].reduce((bytes, tile) => bytes + (tile?.byteLength ?? 0), 0);
}

/** A list of terrains that share their tiles, capped by the bytes that only the past holds. */
export class History {
  private steps: Step[];
  private position = 0;
  private open?: { transaction: Transaction; draft: Terrain };

  constructor(
    terrain: Terrain,
    private readonly onChange: () => void = () => {},
    private readonly byteLimit = DEFAULT_BYTE_LIMIT,
  ) {
    this.steps = [{ terrain, label: '', replacedBytes: 0 }];
  }

  /** The terrain with the open transaction's changes. */
  get current(): Terrain {
    return this.open?.draft ?? this.committed;
  }

  get committed(): Terrain {
    return this.steps[this.position].terrain;
  }

  get undoLabel(): string | undefined {
    return this.position > 0 ? this.steps[this.position].label : undefined;
  }

  get redoLabel(): string | undefined {
    return this.steps.at(this.position + 1)?.label;
  }

  get bytes(): number {
    return this.steps.slice(1).reduce((bytes, step) => bytes + step.replacedBytes, 0);
  }

  /** Opens a transaction. One that is still open is committed first, and ignores all later calls. */
  begin(label: string): Transaction {
    this.open?.transaction.commit();
    const start = this.committed;
    const whileOpen = (change: (open: { draft: Terrain }) => void): void => {
      if (this.open?.transaction !== transaction) return;
      change(this.open);
      this.onChange();
    };
    const transaction: Transaction = {
      start,
      isOpen: () => this.open?.transaction === transaction,
      update: (terrain) => whileOpen((open) => (open.draft = terrain)),
      cancel: () => whileOpen(() => (this.open = undefined)),
      commit: () =>
        whileOpen(({ draft }) => {
          this.open = undefined;
          if (draft !== start) this.push({ terrain: draft, label, replacedBytes: bytesReplaced(start, draft) });
        }),
    };
    this.open = { transaction, draft: start };
    return transaction;
  }

  undo(): void {
    this.open?.transaction.commit();
    this.goTo(this.position - 1);
  }

  redo(): void {
    this.open?.transaction.commit();
    this.goTo(this.position + 1);
  }

  private goTo(position: number): void {
    if (position < 0 || position >= this.steps.length) return;
    this.position = position;
    this.onChange();
  }

  private push(step: Step): void {
    this.steps = [...this.steps.slice(0, this.position + 1), step];
    // The latest change can always be undone, whatever its size.
    while (this.steps.length > 2 && (this.steps.length > STEP_LIMIT + 1 || this.bytes > this.byteLimit)) {
      this.steps.shift();
    }
    this.position = this.steps.length - 1;
  }
}
