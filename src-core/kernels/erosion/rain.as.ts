// Four droplets at a time, one in each lane. rain-oracle.ts says the same in plain TypeScript, and why.
import { addProduct, all, toIntegers } from '../noise/basis.as';

const STEPS = 64;
const INERTIA: f32 = 0.15;
const CAPACITY: f32 = 0.9;
const PICKUP: f32 = 0.06;
const SETTLING: f32 = 0.12;
const DEEPEST: f32 = 1.6;

let width = 0;
let height = 0;
let count = 0;
let arrays: usize = 0;
/** For each lane: its weights along x, their slopes, the same along z, and what it reads of the land. */
const LANES = memory.data(5 * 64, 16);
/** Each lane's first byte in an array, the amount that it leaves, and its water. */
const SCALARS = memory.data(3 * 16, 16);

/** Returns where to write the heights before any rain, the heights, the water passed, and the starts. */
export function begin(columns: i32, rows: i32, droplets: i32): usize {
  heap.reset();
  width = columns;
  height = rows;
  count = droplets;
  arrays = heap.alloc(usize(3 * columns * rows + 2 * droplets + 8) << 2);
  return arrays;
}

function storeTransposed(at: usize, a: v128, b: v128, c: v128, d: v128): void {
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(at, v128.shuffle<f64>(lowAB, lowCD, 0, 2));
  v128.store(at, v128.shuffle<f64>(lowAB, lowCD, 1, 3), 16);
  v128.store(at, v128.shuffle<f64>(highAB, highCD, 0, 2), 32);
  v128.store(at, v128.shuffle<f64>(highAB, highCD, 1, 3), 48);
}

/** The weights of the cubic B-spline, and after them their slopes. */
function storeSpline(at: usize, t: v128): void {
  const s = f32x4.sub(all(1), t);
  const tt = f32x4.mul(t, t);
  const ss = f32x4.mul(s, s);
  storeTransposed(
    at,
    f32x4.mul(ss, f32x4.mul(s, all(1.0 / 6))),
    addProduct(all(2.0 / 3), tt, addProduct(all(-1), t, all(0.5))),
    addProduct(all(2.0 / 3), ss, addProduct(all(-1), s, all(0.5))),
    f32x4.mul(tt, f32x4.mul(t, all(1.0 / 6))),
  );
  storeTransposed(
    at + 64,
    f32x4.mul(ss, all(-0.5)),
    f32x4.mul(t, addProduct(all(-2), t, all(1.5))),
    f32x4.mul(s, addProduct(all(2), s, all(-1.5))),
    f32x4.mul(tt, all(0.5)),
  );
}

/** Four rows, each times one of the four numbers at `weights`, and summed. */
function weigh(weights: usize, a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.add(
    addProduct(f32x4.mul(a, v128.load32_splat(weights)), b, v128.load32_splat(weights, 4)),
    addProduct(f32x4.mul(c, v128.load32_splat(weights, 8)), d, v128.load32_splat(weights, 12)),
  );
}

function addRow(at: usize, values: v128, weight: usize): void {
  v128.store(at, addProduct(v128.load(at), values, v128.load32_splat(weight)));
}

function gather(at: usize, stride: usize): v128 {
  const two = v128.load32_lane(at + stride, v128.load32_zero(at), 1);
  return v128.load32_lane(at + 3 * stride, v128.load32_lane(at + 2 * stride, two, 2), 3);
}

export function run(paceX: f32, paceZ: f32, usualFall: f32): void {
  const row = usize(width) << 2;
  const size = row * usize(height);
  const before = arrays;
  const heights = arrays + size;
  const passed = heights + size;
  const lastX = all(f32(width - 2));
  const lastZ = all(f32(height - 2));
  for (let first = 0; first < count; first += 4) {
    const starts = passed + size + (usize(first) << 3);
    let x = gather(starts, 8);
    let z = gather(starts + 4, 8);
    let alive = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count - first));
    let headingX = all(0);
    let headingZ = all(0);
    let carried = all(0);
    for (let step = 0; step < STEPS; step++) {
      alive = v128.and(
        alive,
        v128.and(f32x4.ge(f32x4.pmin(x, z), all(1)), v128.and(f32x4.lt(x, lastX), f32x4.lt(z, lastZ))),
      );
      if (!v128.any_true(alive)) break;
      // A droplet that has run off waits in a corner and changes nothing.
      x = v128.bitselect(x, all(1), alive);
      z = v128.bitselect(z, all(1), alive);
      const column = f32x4.floor(x);
      const line = f32x4.floor(z);
      storeSpline(LANES, f32x4.sub(x, column));
      storeSpline(LANES + 128, f32x4.sub(z, line));
      const index = i32x4.add(i32x4.mul(toIntegers(line), i32x4.splat(width)), toIntegers(column));
      v128.store(SCALARS, i32x4.shl(i32x4.sub(index, i32x4.splat(width + 1)), 2));

      for (let lane: usize = 0; lane < 4; lane++) {
        const corner = usize(load<i32>(SCALARS + 4 * lane));
        const own = LANES + 16 * lane;
        const at = heights + corner;
        const a = v128.load(at);
        const b = v128.load(at + row);
        const c = v128.load(at + 2 * row);
        const d = v128.load(at + 3 * row);
        const level = weigh(own + 128, a, b, c, d);
        const was = before + corner;
        const old = weigh(
          own + 128,
          v128.load(was),
          v128.load(was + row),
          v128.load(was + 2 * row),
          v128.load(was + 3 * row),
        );
        v128.store(own, f32x4.mul(level, v128.load(own, 64)), 64);
        v128.store(own, f32x4.mul(weigh(own + 192, a, b, c, d), v128.load(own)), 192);
        v128.store(own, f32x4.mul(f32x4.sub(old, level), v128.load(own)), 256);
      }
      const slopeX = f32x4.mul(sums(LANES + 64), all(paceX));
      const slopeZ = f32x4.mul(sums(LANES + 192), all(paceZ));
      const worn = sums(LANES + 256);

      headingX = f32x4.sub(f32x4.mul(headingX, all(INERTIA * usualFall)), slopeX);
      headingZ = f32x4.sub(f32x4.mul(headingZ, all(INERTIA * usualFall)), slopeZ);
      const length = f32x4.sqrt(addProduct(addProduct(all(1e-20), headingX, headingX), headingZ, headingZ));
      headingX = f32x4.div(headingX, length);
      headingZ = f32x4.div(headingZ, length);
      const fall = f32x4.pmax(f32x4.neg(addProduct(f32x4.mul(slopeX, headingX), slopeZ, headingZ)), all(0));
      const water = min<f32>(1, (3 * f32(STEPS - step)) / f32(STEPS));
      const steepness = f32x4.div(fall, f32x4.add(fall, all(usualFall)));
      const spare = f32x4.sub(f32x4.mul(steepness, all(CAPACITY * water)), carried);
      const room = f32x4.pmin(f32x4.pmax(addProduct(all(1), worn, all(-1 / DEEPEST)), all(0)), all(1));
      const picked = f32x4.pmin(f32x4.mul(f32x4.mul(spare, all(PICKUP)), room), fall);
      const dropped = f32x4.pmax(f32x4.mul(spare, all(SETTLING)), f32x4.sub(all(-0.1 * usualFall), fall));
      const taken = v128.and(v128.bitselect(picked, dropped, f32x4.gt(spare, all(0))), alive);
      carried = f32x4.add(carried, taken);
      v128.store(SCALARS, f32x4.neg(taken), 16);
      v128.store(SCALARS, v128.and(f32x4.mul(steepness, all(water)), alive), 32);

      for (let lane: usize = 0; lane < 4; lane++) {
        const corner = usize(load<i32>(SCALARS + 4 * lane));
        const own = LANES + 16 * lane;
        const left = f32x4.mul(v128.load(own), v128.load32_splat(SCALARS + 4 * lane, 16));
        addRow(heights + corner, left, own + 128);
        addRow(heights + corner + row, left, own + 132);
        addRow(heights + corner + 2 * row, left, own + 136);
        addRow(heights + corner + 3 * row, left, own + 140);
        const wet = f32x4.mul(v128.load(own), v128.load32_splat(SCALARS + 4 * lane, 32));
        addRow(passed + corner, wet, own + 128);
        addRow(passed + corner + row, wet, own + 132);
        addRow(passed + corner + 2 * row, wet, own + 136);
        addRow(passed + corner + 3 * row, wet, own + 140);
      }
      x = addProduct(x, headingX, all(paceX));
      z = addProduct(z, headingZ, all(paceZ));
    }
  }
}

/** The sum of each of four vectors. */
function sums(at: usize): v128 {
  return sumPairs(sumPairs(v128.load(at), v128.load(at, 16)), sumPairs(v128.load(at, 32), v128.load(at, 48)));
}

function sumPairs(a: v128, b: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}
