import { indexOfLayer, type Terrain } from '../document/terrain';
import type { Evaluator } from '../evaluate/evaluator';
import type { Stage } from '../evaluate/stage';
import { FieldDraft } from '../field/draft';
import { emptyField } from '../field/field';
import type { Grid } from '../field/grid';
import { offsetIn, type Patch, type Rect } from '../field/rect';
import { resampleField } from '../field/resample';
import type { Layer } from '../layers/layer';

/** Updates each sample of `draft` under `source`, wherever the source is not 0. */
export function updateUnder(draft: FieldDraft, source: Patch, update: (value: number, source: number) => number): void {
  draft.edit(source, (tile, part) => {
    for (let row = part.row; row < part.row + part.height; row++) {
      const to = offsetIn(tile, part.column, row);
      const from = offsetIn(source, part.column, row);
      for (let i = 0; i < part.width; i++) {
        const value = source.data[from + i];
        if (value !== 0) tile.data[to + i] = update(tile.data[to + i], value);
      }
    }
  });
}

/** A draft of one of a layer's fields, at the terrain's resolution. */
export function draftField(layer: Layer, name: string, grid: Grid, fill: number): FieldDraft {
  return new FieldDraft(resampleField(layer.fields[name] ?? emptyField(grid, fill), grid));
}

/** A sculpt layer as brushes see it: heights to read, and two ways to change them. */
export class SculptCanvas {
  readonly grid: Grid;
  private readonly layer: Layer;
  private readonly beneath: Stage;
  private readonly offset: FieldDraft;
  private keep?: FieldDraft;

  constructor(
    terrain: Terrain,
    layerId: number,
    private readonly evaluator: Evaluator,
  ) {
    const index = indexOfLayer(terrain, layerId);
    this.grid = terrain.grid;
    this.layer = terrain.layers[index];
    this.beneath = evaluator.stage(terrain, index);
    this.offset = draftField(this.layer, 'offset', this.grid, 0);
    if (this.layer.fields.keep) this.keep = draftField(this.layer, 'keep', this.grid, 1);
  }

  /** The land with this layer's work so far, before the layers above. */
  heights(rect: Rect): Patch {
    const below = this.evaluator.read(this.beneath, this.grid, rect).data;
    const keep = this.keep?.read(rect).data;
    const result = this.offset.read(rect);
    for (let i = 0; i < below.length; i++) result.data[i] += keep ? keep[i] * below[i] : below[i];
    return result;
  }

  /** Raises the land by `amounts` × `scale`. The change rides on whatever lies beneath. */
  add(amounts: Patch, scale = 1): void {
    updateUnder(this.offset, amounts, (offset, amount) => offset + amount * scale);
  }

  /** Moves the land a share of the way to `height`, and frees it as much from the land beneath. */
  pull(shares: Patch, height: number): void {
    this.keep ??= draftField(this.layer, 'keep', this.grid, 1);
    // Landing on the end when it is near makes a plateau exactly level, which repeated shares never would.
    const near = Math.max(Math.abs(height), 1) * 1e-5;
    updateUnder(this.keep, shares, (keep, share) => (keep * (1 - share) < 1e-6 ? 0 : keep * (1 - share)));
    updateUnder(this.offset, shares, (offset, share) => {
      const gap = (offset - height) * (1 - share);
      return Math.abs(gap) < near ? height : height + gap;
    });
  }

  /** The layer with the work so far. */
  snapshot(): Layer {
    const fields = {
      ...this.layer.fields,
      offset: this.offset.snapshot(),
      ...(this.keep && { keep: this.keep.snapshot() }),
    };
    return { ...this.layer, fields };
  }
}
