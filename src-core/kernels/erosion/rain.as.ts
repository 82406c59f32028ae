// Four droplets at a time, one in each lane. rain-oracle.ts says the same in plain TypeScript, and why.
import { addProduct, all, toIntegers } from '../noise/basis.as';
import {
  CAPACITY,
  CREEP,
  DEEPEST,
  INERTIA,
  MOST_DROPPED,
  PICKUP,
  RESPONSE,
  SETTLING,
  SPREADING,
  STEPS,
} from './rain-rules.as';

let width = 0;
let height = 0;
let count = 0;
let arrays: usize = 0;
/** For each lane: its weights along x, their slopes, the same along z, and what it reads of the land. */
const LANES = memory.data(6 * 64, 16);
/** Each lane's first byte in an array, the amount that it leaves, its water, and how much it levels. */
const SCALARS = memory.data(4 * 16, 16);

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

/** Changes four heights of a row, and the water passed, which lies `size` bytes on. */
function leave(at: usize, size: usize, own: usize, rowWeight: usize, scalars: usize): void {
  const weights = f32x4.mul(v128.load(own), v128.load32_splat(own + rowWeight));
  const land = v128.load(at);
  const change = f32x4.sub(v128.load32_splat(scalars, 16), f32x4.mul(land, v128.load32_splat(scalars, 48)));
  v128.store(at, addProduct(land, weights, change));
  v128.store(at + size, addProduct(v128.load(at + size), weights, v128.load32_splat(scalars, 32)));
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
  const mostDropped = min<f32>(0.25 * usualFall, f32(MOST_DROPPED));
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
    let speed = all(0);
    let last = all(0);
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
        v128.store(own, f32x4.mul(level, v128.load(own)), 320);
      }
      const slopeX = f32x4.mul(sums(LANES + 64), all(paceX));
      const slopeZ = f32x4.mul(sums(LANES + 192), all(paceZ));
      const worn = sums(LANES + 256);
      const here = sums(LANES + 320);

      const ahead = f32x4.neg(addProduct(f32x4.mul(slopeX, headingX), slopeZ, headingZ));
      headingX = f32x4.sub(f32x4.mul(headingX, all(f32(INERTIA) * usualFall)), slopeX);
      headingZ = f32x4.sub(f32x4.mul(headingZ, all(f32(INERTIA) * usualFall)), slopeZ);
      const length = f32x4.sqrt(addProduct(addProduct(all(1e-20), headingX, headingX), headingZ, headingZ));
      headingX = f32x4.div(headingX, length);
      headingZ = f32x4.div(headingZ, length);
      const fall = step === 0 ? all(0) : f32x4.sub(last, here);
      last = here;
      speed = addProduct(speed, f32x4.sub(fall, speed), all(f32(RESPONSE)));
      const onward = f32x4.pmax(speed, all(0));
      const steepness = f32x4.div(onward, f32x4.add(onward, all(usualFall)));
      const spare = f32x4.sub(f32x4.mul(steepness, all(f32(CAPACITY))), carried);
      const room = f32x4.pmin(f32x4.pmax(addProduct(all(1), worn, all(-1 / f32(DEEPEST))), all(0)), all(1));
      const mostDug = f32x4.pmax(addProduct(f32x4.pmin(fall, ahead), onward, all(-0.4)), all(0));
      const picked = f32x4.pmin(f32x4.mul(f32x4.mul(spare, all(f32(PICKUP))), room), mostDug);
      const slack = f32x4.pmax(addProduct(all(1), steepness, all(-3)), all(0));
      const dropped = f32x4.mul(f32x4.pmax(f32x4.mul(spare, all(f32(SETTLING))), all(-mostDropped)), slack);
      const taken = v128.and(v128.bitselect(picked, dropped, f32x4.gt(spare, all(0))), alive);
      const laden = f32x4.pmin(f32x4.mul(carried, all(10)), all(1));
      const levelling = v128.and(
        addProduct(f32x4.mul(all(f32(CREEP)), laden), f32x4.pmin(taken, all(0)), all(-f32(SPREADING) / mostDropped)),
        alive,
      );
      carried = f32x4.add(carried, taken);
      v128.store(SCALARS, addProduct(f32x4.neg(taken), levelling, here), 16);
      v128.store(SCALARS, v128.and(steepness, alive), 32);
      v128.store(SCALARS, levelling, 48);

      for (let lane: usize = 0; lane < 4; lane++) {
        const scalars = SCALARS + 4 * lane;
        const corner = usize(load<i32>(scalars));
        const own = LANES + 16 * lane;
        leave(heights + corner, size, own, 128, scalars);
        leave(heights + corner + row, size, own, 132, scalars);
        leave(heights + corner + 2 * row, size, own, 136, scalars);
        leave(heights + corner + 3 * row, size, own, 140, scalars);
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
