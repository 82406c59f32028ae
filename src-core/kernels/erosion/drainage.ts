import type { Grid } from '../../field/grid';

const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;

/** Found by eroding cones: with even odds, more slopes come to face along the axes than along the diagonals. */
const DIAGONAL_ODDS = 0.82;

const [DRY, OUTLET, QUEUED, DONE] = [0, 1, 2, 3];

/** A repeatable number in [0, 1) for each sample and salt. */
export function chanceAt(sample: number, salt: number): number {
  let bits = Math.imul(sample ^ salt, 0x9e3779b1) + salt;
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits >>> 8) / 0x1000000;
}

/** The eight neighbours of a sample: how far away they are in the array, and in metres. */
function neighboursOn({ width, cellSize: [across, down] }: Grid): { offsets: Int32Array; runs: Float64Array } {
  const diagonal = Math.sqrt(across * across + down * down);
  return {
    offsets: Int32Array.of(-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1),
    runs: Float64Array.of(diagonal, down, diagonal, across, across, diagonal, down, diagonal),
  };
}

/** 1 at the border, where water leaves the land, and 0 elsewhere. */
function borderOf({ width, height }: Grid): Uint8Array {
  const border = new Uint8Array(width * height).fill(1);
  for (let row = 1; row < height - 1; row++) border.fill(0, row * width + 1, (row + 1) * width - 1);
  return border;
}

/** Where water goes on a grid, through hollows too. Its arrays are reused by each `route`. */
export class Drainage {
  /** Every sample, each after the one that it drains to. */
  readonly order: Int32Array;
  /** The sample that each drains to. An outlet drains to itself. */
  readonly receivers: Int32Array;
  /** Metres to the receiver. */
  readonly runs: Float32Array;
  /** The heights with every hollow filled to its brim. */
  readonly water: Float32Array;
  /** 1 where water leaves. The border must be among them. */
  readonly outlets: Uint8Array;

  private readonly neighbours: ReturnType<typeof neighboursOn>;
  private readonly states: Uint8Array;
  private readonly sorted: Int32Array;
  private readonly spare: Int32Array;

  constructor(readonly grid: Grid) {
    const count = grid.width * grid.height;
    this.order = new Int32Array(count);
    this.receivers = new Int32Array(count);
    this.runs = new Float32Array(count);
    this.water = new Float32Array(count);
    this.outlets = borderOf(grid);
    this.neighbours = neighboursOn(grid);
    this.states = new Uint8Array(count);
    this.sorted = new Int32Array(count);
    this.spare = new Int32Array(count);
  }

  /** Each `salt` picks other ways down, which keeps the grid from showing. */
  route(heights: Float32Array, salt: number): void {
    this.sort(heights);
    this.flood(heights, salt);
    this.descend(salt);
  }

  /** Adds to each amount those of all samples that drain through it. */
  accumulate(amounts: Float32Array): Float32Array {
    const { order, receivers } = this;
    for (let rank = order.length - 1; rank >= 0; rank--) {
      const sample = order[rank];
      const receiver = receivers[sample];
      if (receiver !== sample) amounts[receiver] += amounts[sample];
    }
    return amounts;
  }

  /** A radix sort, of the floats' bits turned so that they rise with the heights. */
  private sort(heights: Float32Array): void {
    const { sorted, spare, order: keys } = this;
    const bits = new Int32Array(heights.buffer, heights.byteOffset, heights.length);
    const mask = DIGITS - 1;
    const starts = new Int32Array(3 * DIGITS);
    for (let i = 0; i < keys.length; i++) {
      keys[i] = bits[i] ^ ((bits[i] >> 31) | (1 << 31));
      starts[keys[i] & mask]++;
      starts[DIGITS + ((keys[i] >> 11) & mask)]++;
      starts[2 * DIGITS + (keys[i] >>> 22)]++;
    }
    for (let digit = 0, total = 0; digit < starts.length; digit++) {
      if (digit % DIGITS === 0) total = 0;
      const count = starts[digit];
      starts[digit] = total;
      total += count;
    }
    for (let i = 0; i < keys.length; i++) sorted[starts[keys[i] & mask]++] = i;
    for (let i = 0; i < keys.length; i++) spare[starts[DIGITS + ((keys[sorted[i]] >> 11) & mask)]++] = sorted[i];
    for (let i = 0; i < keys.length; i++) sorted[starts[2 * DIGITS + (keys[spare[i]] >>> 22)]++] = spare[i];
  }

  /**
   * A priority flood without the heap. The water rises through the sorted samples, and one that it passes before a way
   * out is known lies in a hollow, which is flooded once the water reaches its brim.
   */
  private flood(heights: Float32Array, salt: number): void {
    const { order, receivers, runs, water, states, sorted, outlets, spare: shore } = this;
    const { offsets, runs: distances } = this.neighbours;
    const count = order.length;
    states.set(outlets);
    let rank = 0;
    for (let next = 0; next < count; next++) {
      let sample = sorted[next];
      const state = states[sample];
      if (state === DRY || state === DONE) continue;
      const level = heights[sample];
      for (let waiting = 0; ;) {
        if (states[sample] === OUTLET) receivers[sample] = sample;
        states[sample] = DONE;
        water[sample] = level;
        order[rank++] = sample;
        for (let way = 0; way < 8; way++) {
          // A step off the side wraps to the far border, which is never dry.
          const other = sample + offsets[way];
          if (other < 0 || other >= count || states[other] !== DRY) continue;
          states[other] = QUEUED;
          receivers[other] = sample;
          runs[other] = distances[way];
          if (heights[other] <= level) shore[waiting++] = other;
        }
        if (waiting === 0) break;
        // Taken in turn, the ways across a lake would be straight lines along the grid.
        const pick = Math.floor(chanceAt(sample, ~salt) * waiting);
        sample = shore[pick];
        shore[pick] = shore[--waiting];
      }
    }
  }

  /** Draws a receiver among the lower neighbours, with odds by the square of the slope. */
  private descend(salt: number): void {
    const { receivers, runs, water, outlets } = this;
    const { offsets, runs: distances } = this.neighbours;
    const { width } = this.grid;
    const odds = (way: number): number => 1 / (distances[way] * distances[way]);
    const [diagonal, down, across] = [DIAGONAL_ODDS * odds(0), odds(1), odds(3)];
    for (let i = width + 1; i < water.length - width - 1; i++) {
      if (outlets[i]) continue;
      const here = water[i];
      const a = fallSquared(here - water[i - width - 1]) * diagonal;
      const b = a + fallSquared(here - water[i - width]) * down;
      const c = b + fallSquared(here - water[i - width + 1]) * diagonal;
      const d = c + fallSquared(here - water[i - 1]) * across;
      const e = d + fallSquared(here - water[i + 1]) * across;
      const f = e + fallSquared(here - water[i + width - 1]) * diagonal;
      const g = f + fallSquared(here - water[i + width]) * down;
      const total = g + fallSquared(here - water[i + width + 1]) * diagonal;
      if (total === 0) continue;
      const draw = chanceAt(i, salt) * total;
      const way =
        +(draw >= a) + +(draw >= b) + +(draw >= c) + +(draw >= d) + +(draw >= e) + +(draw >= f) + +(draw >= g);
      receivers[i] = i + offsets[way];
      runs[i] = distances[way];
    }
  }
}

/** Four times the square of a drop, and 0 for a rise, without a branch that would be mispredicted half of the time. */
function fallSquared(drop: number): number {
  const twice = drop + Math.abs(drop);
  return twice * twice;
}
