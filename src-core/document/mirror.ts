import { TILES_PER_PUT } from '../contract/recovery';
import { pack } from './pack';
import type { Terrain } from './terrain';

/** A copy of a terrain that is kept elsewhere. */
export interface Store {
  /** Keeps tiles, and gives the slot of each. */
  put(tiles: Float32Array[]): Promise<number[]>;
  /** Makes this the terrain that is kept, and frees every other slot. False if it does not have them all. */
  commit(manifest: object, slots: number[]): Promise<boolean>;
}

/** Brings a store up to date with only the tiles that it lacks. It keeps no tile alive. Run one update at a time. */
export class Mirror {
  private slots = new WeakMap<Float32Array, number>();

  async update(terrain: Terrain, store: Store): Promise<void> {
    if (await this.send(terrain, store)) return;
    this.slots = new WeakMap();
    if (!(await this.send(terrain, store))) throw new Error('its tiles were lost as they were written');
  }

  private async send(terrain: Terrain, store: Store): Promise<boolean> {
    const { manifest, tiles } = pack(terrain);
    const fresh = tiles.filter((tile) => !this.slots.has(tile));
    while (fresh.length > 0) {
      const batch = fresh.splice(0, TILES_PER_PUT);
      for (const [i, slot] of (await store.put(batch)).entries()) this.slots.set(batch[i], slot);
    }
    const slots = tiles.map((tile) => this.slots.get(tile)!);
    if (!(await store.commit(manifest, slots))) return false;
    this.slots = new WeakMap(tiles.map((tile, i) => [tile, slots[i]]));
    return true;
  }
}
