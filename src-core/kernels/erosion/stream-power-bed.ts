import type { Grid } from '../../field/grid';
import { clamp } from '../../maths';
import { boxBlur } from '../blur';
import { chanceAt, type Drainage } from './drainage';
import { drainageTo, type Sinks } from './hollows';
import { incise } from './stream-power-solver';

export interface Valleys {
  /** Metres. */
  readonly depth: number;
  readonly valleySize: number;
  /** From 0 to 1. */
  readonly sediment: number;
  readonly sinks: Sinks;
}

/** The share of what has been cut nearby that each step gives back as uplift. */
const REBOUND = 0.3;
/** The share of the rebound that goes to the very sample that was cut, which keeps some of the land's own detail. */
const LOCAL_REBOUND = 0.1;
/** How far a ridge may rise above the original land, as a share of the cut nearby. At 0 ridges would be blunt. */
const OVERSHOOT = 0.6;
/** In valley sizes: the radius over which the rebound is spread, and the length of a slope too short for a stream. */
const SPREAD = 0.25;
const HILLSLOPE = 0.135;
/** In valley depths. */
const DEEPEST_CUT = 2;
/** How much the uplift of one sample differs from the next, per valley size of cell. It makes rivers wander. */
const UNEVENNESS = 5;
/** Davy and Lague's coefficient of deposition, at the most sediment. */
const SETTLING = 0.3;
/** The steepest fall of a river over the border, in valley depths per valley size. */
const NOTCH_SLOPE = 2;
const CREEP = 0.05;
/** The rebound changes slowly, and spreading it is dear. */
const STEPS_TO_A_SPREAD = 3;

/**
 * Land on one grid, as rivers work on it. What they cut is given back as uplift, spread over a valley's width. So the
 * large forms stay, while the small ones settle into those of a landscape in which uplift and rivers are in balance.
 */
export class RiverBed {
  readonly drainage: Drainage;
  /** Square metres that drain through each sample. */
  readonly areas: Float32Array;
  private readonly bedrock: Float32Array;
  private readonly firmness: Float32Array;
  private readonly scratch: Float32Array;
  private cutNearby: Float32Array;
  private steps = 0;

  /** Heights are measured from the lowest land, beneath which nothing is cut. `heights` are changed in place. */
  constructor(
    readonly grid: Grid,
    readonly original: Float32Array,
    readonly heights: Float32Array,
    private readonly valleys: Valleys,
    salt: number,
  ) {
    this.drainage = drainageTo(valleys.sinks, grid);
    const blank = (): Float32Array => new Float32Array(heights.length);
    [this.areas, this.bedrock, this.firmness, this.scratch] = [blank(), blank(), blank(), blank()];
    this.cutNearby = blank();
    const unevenness = Math.min(0.9, (UNEVENNESS * Math.min(...grid.cellSize)) / valleys.valleySize);
    for (let i = 0; i < heights.length; i++) {
      this.bedrock[i] = Math.max(0, original[i] - DEEPEST_CUT * valleys.depth);
      this.firmness[i] = 1 + unevenness * (2 * chanceAt(i, salt) - 1);
    }
  }

  route(salt: number): void {
    const [across, down] = this.grid.cellSize;
    this.drainage.route(this.heights, salt);
    this.drainage.accumulate(this.areas.fill(across * down));
  }

  /** Lakes that do not silt up stay until their rivers have cut through the sills. */
  step(erodibility: number, salt: number, siltsLakes: boolean): void {
    const { heights, drainage, areas, bedrock, valleys } = this;
    this.route(salt);
    if (siltsLakes) heights.set(drainage.water);
    if (this.steps++ % STEPS_TO_A_SPREAD === 0) this.spreadCuts();
    this.lift();
    incise(heights, drainage, { erodibility, hillslope: HILLSLOPE * valleys.valleySize, areas, bedrock });
    this.creep();
    this.followAtBorder();
  }

  /** How far the land has risen. */
  change(): Float32Array {
    const { heights, original } = this;
    const change = new Float32Array(heights.length);
    for (let i = 0; i < change.length; i++) change[i] = heights[i] - original[i];
    return change;
  }

  /** A mean of the cuts in which deep ones count most, and untouched land not at all. */
  valleyDepth(): number {
    let [squares, cubes] = [0, 0];
    for (let i = 0; i < this.heights.length; i++) {
      const cut = Math.max(0, this.original[i] - this.heights[i]);
      squares += cut * cut;
      cubes += cut * cut * cut;
    }
    return squares > 0 ? cubes / squares : 0;
  }

  private spreadCuts(): void {
    const { width, cellSize } = this.grid;
    const [across, down] = cellSize.map((cell) => (SPREAD * this.valleys.valleySize) / cell);
    const spread = boxBlur(boxBlur(this.change(), width, across, down), width, across, down);
    for (let i = 0; i < spread.length; i++) spread[i] = Math.max(0, -spread[i]);
    this.cutNearby = spread;
  }

  /** Uplift, and sediment, which settles in proportion to the mean rate at which the land upstream yields it. */
  private lift(): void {
    const { grid, original, heights, drainage, areas, firmness, cutNearby, scratch: loads } = this;
    const { outlets } = drainage;
    for (let i = 0; i < loads.length; i++) loads[i] = Math.max(0, original[i] - heights[i]);
    drainage.accumulate(loads);
    const settling = REBOUND * SETTLING * this.valleys.sediment * grid.cellSize[0] * grid.cellSize[1];
    for (let i = 0; i < heights.length; i++) {
      if (outlets[i]) continue;
      const cut = original[i] - heights[i];
      const rebound = REBOUND * ((1 - LOCAL_REBOUND) * cutNearby[i] + LOCAL_REBOUND * cut);
      const uplift = Math.min(rebound, Math.max(0, cut + OVERSHOOT * cutNearby[i]));
      heights[i] += uplift * firmness[i] + (settling * loads[i]) / areas[i];
    }
  }

  /** Soil creeps, which evens out the luck of each step's draw. */
  private creep(): void {
    const { heights, scratch: before } = this;
    const { width, height } = this.grid;
    before.set(heights);
    for (let row = 1; row < height - 1; row++) {
      for (let i = row * width + 1; i < (row + 1) * width - 1; i++) {
        const mean = (before[i - 1] + before[i + 1] + before[i - width] + before[i + width]) / 4;
        heights[i] += CREEP * (mean - before[i]);
      }
    }
  }

  /** The border moves with the land just inside it, and a river notches it, as if the land went on. */
  private followAtBorder(): void {
    const { heights, original, bedrock, areas, cutNearby } = this;
    const { depth, valleySize } = this.valleys;
    const steepestFall = (NOTCH_SLOPE * depth * Math.min(...this.grid.cellSize)) / valleySize;
    const { width, height } = this.grid;
    for (let row = 0; row < height; row++) {
      const stride = row === 0 || row === height - 1 ? 1 : width - 1;
      for (let column = 0; column < width; column += stride) {
        const i = row * width + column;
        const inner = clamp(row, 1, height - 2) * width + clamp(column, 1, width - 2);
        const size = areas[i] / (areas[i] + valleySize * valleySize);
        const highest = OVERSHOOT * cutNearby[i] * (1 - size) - DEEPEST_CUT * depth * size * size;
        // A notch heals slowly, or the river would wander off before it had cut back from it.
        const healed = heights[i] - original[i] + 0.2 * depth;
        const notched = Math.max(original[i] + Math.min(highest, healed), heights[inner] - steepestFall);
        const followed = original[i] + Math.min(heights[inner] - original[inner], OVERSHOOT * cutNearby[i]);
        heights[i] = Math.max(bedrock[i], Math.min(followed, notched));
      }
    }
  }
}
