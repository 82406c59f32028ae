import type { Grid, Point } from '../field/grid';
import { lerp, seededRandom } from '../maths';
import type { Effect } from './brush';
import { makeDab, type Touch } from './dab';
import { paintCopies } from './overlap';
import { inSamples } from './sampling';
import { brushRadius, type BrushSettings } from './settings';
import { DabSpacer, type Place, type PointerSample } from './spacing';
import { mirrorsOf } from './symmetry';

/** Milliseconds between the dabs of a brush that is held still. */
const INTERVAL = 1000 / 30;
/** The share of its size that a brush keeps at the lightest pressure. */
const LIGHTEST = 0.15;

/** What the pointer drives between press and release. */
export interface Drawing {
  /** Continues to a sample, or breaks off where the pointer is not over the ground. */
  moveTo(sample: PointerSample | undefined): void;
  /** Paints what is due, until all is done or `isLate`. Returns whether it painted anything. */
  paint(isLate?: () => boolean): boolean;
}

/** Queues the dabs of one stroke, so that a brush too large to keep up gives the same result, only later. */
export class Stroke implements Drawing {
  private readonly spacer: DabSpacer;
  private readonly queue: Touch[] = [];
  private random?: () => number;
  private previous?: Point;
  private heading = 0;

  constructor(
    private readonly grid: Grid,
    private readonly settings: BrushSettings,
    private readonly effect: Effect,
  ) {
    const { size, spacing, buildsUp } = settings;
    this.spacer = new DabSpacer(2 * brushRadius(size, grid) * spacing, buildsUp ? INTERVAL : Infinity, (pressure) =>
      this.scaleAt(pressure),
    );
  }

  moveTo(sample: PointerSample | undefined): void {
    if (sample) {
      for (const place of this.spacer.advance(sample)) this.queue.push(this.touchAt(place));
    } else {
      this.spacer.lift();
      this.previous = undefined;
    }
  }

  paint(isLate: () => boolean = () => false): boolean {
    const { grid, settings } = this;
    const mirrors = mirrorsOf(settings.symmetry);
    let count = 0;
    while (count < this.queue.length && (count === 0 || !isLate())) {
      const touch = this.queue[count++];
      const copies = mirrors.map((mirror) => makeDab(grid, settings, touch, mirror));
      paintCopies(grid, copies, this.effect, settings.limits);
    }
    this.queue.splice(0, count);
    return count > 0;
  }

  private scaleAt(pressure: number): number {
    return this.settings.pressureSetsSize ? lerp(LIGHTEST, 1, pressure) : 1;
  }

  private touchAt(place: Place): Touch {
    const { settings, grid } = this;
    // The first place joins the seed, so that separate clicks differ.
    const [column, row] = inSamples(grid, place).map(Math.round);
    const random = (this.random ??= seededRandom(settings.seed + 7919 * column + 104_729 * row));
    const { x, z } = this.previous ?? place;
    const motion = { x: place.x - x, z: place.z - z };
    this.previous = place;
    if (settings.follows && Math.hypot(motion.x, motion.z) > 1e-4 * settings.size) {
      this.heading = Math.atan2(motion.z, motion.x);
    }

    const size = settings.size * this.scaleAt(place.pressure);
    const [stray, bearing] = [settings.scatter * size * Math.sqrt(random()), 2 * Math.PI * random()];
    return {
      centre: { x: place.x + stray * Math.cos(bearing), z: place.z + stray * Math.sin(bearing) },
      radius: brushRadius(size * (1 - settings.sizeJitter * random()), grid),
      strength: settings.strength * (settings.pressureSetsStrength ? place.pressure : 1),
      angle: this.heading + Math.PI * (settings.rotation / 180 + settings.rotationJitter * (2 * random() - 1)),
      motion,
    };
  }
}
