import { readPatch, type Field } from './field';
import { copyOverlap, intersect, newPatch, wholeRect, type Patch, type Rect } from './rect';
import { tileRect, tilesUnder } from './tiles';

/** A field that is being written to. Each tile is cloned on its first write after a snapshot. */
export class FieldDraft {
  private readonly tiles: (Float32Array | undefined)[];
  private readonly owned = new Set<number>();

  constructor(private latest: Field) {
    this.tiles = [...latest.tiles];
  }

  read(rect: Rect): Patch {
    return readPatch({ ...this.latest, tiles: this.tiles }, rect);
  }

  /** Calls `write` with each writable tile under `rect`, and the part of `rect` that lies in it. */
  edit(rect: Rect, write: (tile: Patch, part: Rect) => void): void {
    for (const index of tilesUnder(this.latest, intersect(rect, wholeRect(this.latest)))) {
      const bounds = tileRect(this.latest, index);
      if (!this.owned.has(index)) {
        this.tiles[index] =
          this.tiles[index]?.slice() ?? new Float32Array(bounds.width * bounds.height).fill(this.latest.fill);
        this.owned.add(index);
      }
      write(newPatch(bounds, this.tiles[index]), intersect(bounds, rect));
    }
  }

  write(patch: Patch): void {
    this.edit(patch, (tile) => copyOverlap(patch, tile));
  }

  /** The field as it is now. It is the same object as before if nothing was written. */
  snapshot(): Field {
    if (this.owned.size > 0) this.latest = { ...this.latest, tiles: [...this.tiles] };
    this.owned.clear();
    return this.latest;
  }
}
