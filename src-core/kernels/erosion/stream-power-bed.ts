import type { Grid } from '../../field/grid';
import { clamp } from '../../maths';
import { boxBlur } from '../blur';
import { chanceAt, Drainage, neighboursOn } from './drainage';
import { incise } from './stream-power-solver';
const T = (globalThis as any).T ?? {};

export interface Valleys {
  /** Metres. */
  readonly depth: number;
  readonly valleySize: number;
  /** From 0 to 1. */
  readonly sediment: number;
}

/** The share of what has been cut nearby that each step gives back. */
const REBOUND: number = T.reb ?? 0.3;
/** The share of the rebound that goes to the very sample that was cut, which keeps some of the land's own detail. */
const LOCAL: number = T.loc ?? 0.1;
/** In depths: the deepest cut, the thickest fill, and the shallowest hollow that stays one. */
const DEEPEST_CUT = 1.6;
const THICKEST_FILL = 1;
const KEPT_HOLLOW = 2;
/** The length of a slope too short for a stream, in valley sizes. */
const HILLSLOPE: number = T.hill ?? 0.03;

/**
 * Land on one grid, as rivers work on it. What they cut is given back as uplift, spread over a valley's width. So the
 * large forms stay, while the small ones settle into those of a landscape in which uplift and rivers are in balance.
 */
export class RiverBed {
  readonly drainage: Drainage;
  readonly areas: Float32Array;
  private readonly bedrock: Float32Array;
  private readonly loads: Float32Array;
  private readonly cuts: Float32Array;
  private spread: Float32Array;
  private steps = 0;

  /** No height of `original` or `heights` may be negative. `heights` are changed in place. */
  constructor(
    readonly grid: Grid,
    readonly original: Float32Array,
    readonly heights: Float32Array,
    private readonly valleys: Valleys,
  ) {
    this.drainage = new Drainage(grid);
    this.bedrock = original.map((height) => Math.max(0, height - DEEPEST_CUT * valleys.depth));
    [this.areas, this.loads, this.cuts, this.spread] = [0, 1, 2, 3].map(() => new Float32Array(heights.length));
    this.drainDeepHollows();
  }

  step(erodibility: number, salt: number): void {
    const { grid, heights, drainage, areas, bedrock, valleys } = this;
    drainage.route(heights, salt);
    drainage.accumulate(areas.fill(grid.cellSize[0] * grid.cellSize[1]));
    this.lift(salt);
    const hillslope = HILLSLOPE * valleys.valleySize;
    incise(heights, drainage, { erodibility, hillslope: hillslope * hillslope, areas, bedrock });
    this.silt();
    this.creep(T.creep ?? 0.05);
    this.followAtBorder();
  }

  /** The depth of the valleys: a mean of the cuts in which deep ones count most, and untouched land not at all. */
  valleyDepth(): number {
    let [cubes, fourths] = [0, 0];
    for (let i = 0; i < this.heights.length; i++) {
      const cut = Math.max(0, this.original[i] - this.heights[i]);
      cubes += cut * cut * cut;
      fourths += cut * cut * cut * cut;
    }
    return cubes > 0 ? fourths / cubes : 0;
  }

  /** A crater is too deep to fill or to breach, so water leaves at its bottom. */
  private drainDeepHollows(): void {
    const { original, drainage } = this;
    const { offsets } = neighboursOn(this.grid);
    drainage.route(original, 0);
    for (let i = 0; i < original.length; i++) {
      if (drainage.water[i] - original[i] <= KEPT_HOLLOW * this.valleys.depth) continue;
      if (offsets.every((offset) => original[i + offset] >= original[i])) drainage.outlets[i] = 1;
    }
  }

  /** Uplift, and sediment, which settles at the mean rate at which the land upstream yields it. */
  private lift(salt: number): void {
    const { grid, original, heights, drainage, areas, loads, cuts, valleys } = this;
    const [across, down] = grid.cellSize;
    for (let i = 0; i < cuts.length; i++) cuts[i] = original[i] - heights[i];
    if (this.steps++ % 2 === 0) {
      const radius = valleys.valleySize * (T.rad ?? 0.2);
      const once = boxBlur(cuts, grid.width, radius / across, radius / down);
      this.spread = boxBlur(once, grid.width, radius / across, radius / down);
    }
    const { spread } = this;
    for (let i = 0; i < loads.length; i++) loads[i] = Math.max(0, cuts[i]) * across * down;
    drainage.accumulate(loads);
    const settling = valleys.sediment * (T.g ?? 1);
    const thickest = THICKEST_FILL * valleys.depth;
    for (let i = 0; i < heights.length; i++) {
      if (drainage.outlets[i]) continue;
      const uplift = REBOUND * ((1 - LOCAL) * Math.max(0, spread[i]) + LOCAL * cuts[i]);
      const settled = (REBOUND * settling * loads[i]) / areas[i];
      const lifted = heights[i] + Math.min(uplift, Math.max(0, cuts[i]) * (T.cap ?? 1)) + settled;
      heights[i] = Math.min(lifted, original[i] + thickest);
    }
  }

  /** Lakes silt up. */
  private silt(): void {
    const { heights, original, valleys } = this;
    const { order, receivers } = this.drainage;
    const thickest = THICKEST_FILL * valleys.depth;
    for (let rank = 0; rank < order.length; rank++) {
      const sample = order[rank];
      const below = heights[receivers[sample]];
      if (below > heights[sample]) heights[sample] = Math.min(below, original[sample] + thickest);
    }
  }

  /** Soil creeps, which evens out the luck of each step's draw. */
  private creep(rate: number): void {
    const { heights, cuts: before } = this;
    const { width, height } = this.grid;
    before.set(heights);
    for (let row = 1; row < height - 1; row++) {
      for (let i = row * width + 1; i < (row + 1) * width - 1; i++) {
        const mean = (before[i - 1] + before[i + 1] + before[i - width] + before[i + width]) / 4;
        heights[i] += rate * (mean - before[i]);
      }
    }
  }

  /** The border changes as the land just inside it does, which leaves neither a rim nor a trench. */
  private followAtBorder(): void {
    const { heights, original, bedrock } = this;
    const { width, height } = this.grid;
    for (let row = 0; row < height; row++) {
      const stride = row === 0 || row === height - 1 ? 1 : width - 1;
      for (let column = 0; column < width; column += stride) {
        const i = row * width + column;
        const inner = clamp(row, 1, height - 2) * width + clamp(column, 1, width - 2);
        heights[i] = Math.max(bedrock[i], original[i] + heights[inner] - original[inner]);
      }
    }
  }
}
