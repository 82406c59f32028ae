import type { Grid, Point } from '../field/grid';
import { isEmpty, rectAround } from '../field/rect';
import { brushRadius, makeDab, type BrushSettings, type Dab } from './dab';
import { DabSpacer, type PointerSample } from './spacing';

/** Queues the dabs of one stroke, so that a brush too large to keep up gives the same result, only later. */
export class Stroke {
  private readonly spacer: DabSpacer;
  private readonly radius: number;
  private readonly queue: Point[] = [];

  constructor(
    private readonly grid: Grid,
    private readonly settings: BrushSettings,
    private readonly apply: (dab: Dab) => void,
  ) {
    this.radius = brushRadius(settings, grid);
    this.spacer = new DabSpacer(this.radius);
  }

  /** Continues the stroke to a sample, or breaks it where the pointer is not over the ground. */
  moveTo(sample: PointerSample | undefined): void {
    if (!sample) return this.spacer.lift();
    for (const centre of this.spacer.advance(sample)) {
      if (!isEmpty(rectAround(this.grid, centre, this.radius))) this.queue.push(centre);
    }
  }

  /** Applies queued dabs until none is left or `isLate`. Returns whether it applied any. */
  paint(isLate: () => boolean = () => false): boolean {
    let count = 0;
    while (count < this.queue.length && (count === 0 || !isLate())) {
      this.apply(makeDab(this.grid, this.settings, this.queue[count++]));
    }
    this.queue.splice(0, count);
    return count > 0;
  }
}
