import type { Effect } from '../brushes/brush';
import { approach, draftOf } from '../brushes/drafts';
import type { FieldDraft } from '../field/draft';
import type { Grid } from '../field/grid';
import type { Material } from './material';

/** The paint of all materials, as the brush sees it. */
export class MaterialCanvas {
  private readonly drafts: (FieldDraft | undefined)[];

  /** Paints the material at `index` over all others. With no index, it gives the land back to the rules. */
  constructor(
    private readonly materials: readonly Material[],
    grid: Grid,
    private readonly index: number | undefined,
  ) {
    this.drafts = materials.map(({ fields: { paint } }, i) =>
      paint || i === index ? draftOf(paint, grid) : undefined,
    );
  }

  effect(): Effect {
    return {
      read: () => 0,
      write: (shares) => {
        for (const [i, draft] of this.drafts.entries())
          if (draft) approach(draft, shares, i === this.index ? 1 : 0, 1e-3);
      },
    };
  }

  snapshot(): Material[] {
    return this.materials.map((material, i) => {
      const paint = this.drafts[i]?.snapshot();
      return paint ? { ...material, fields: { ...material.fields, paint } } : material;
    });
  }
}
