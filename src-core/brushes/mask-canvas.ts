import type { FieldDraft } from '../field/draft';
import type { Grid } from '../field/grid';
import type { Layer } from '../layers/layer';
import type { Dab } from './dab';
import { draftField, updateUnder } from './sculpt-canvas';

/** A layer's painted mask, as the mask brush sees it. */
export class MaskCanvas {
  private readonly weights: FieldDraft;

  constructor(
    private readonly layer: Layer,
    grid: Grid,
  ) {
    this.weights = draftField(layer, 'mask', grid, 0);
  }

  /** Lets the layer act under a dab, or stops it acting there. */
  paint(dab: Dab, reveals: boolean): void {
    const target = reveals === (this.layer.mask?.invert ?? false) ? 0 : 1;
    updateUnder(this.weights, dab.weights, (weight, share) => {
      const gap = (weight - target) * (1 - share);
      return Math.abs(gap) < 1e-3 ? target : target + gap;
    });
  }

  snapshot(): Layer {
    return { ...this.layer, fields: { ...this.layer.fields, mask: this.weights.snapshot() } };
  }
}
