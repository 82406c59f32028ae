// One octave of each basis, four samples at a time. A place is a lattice cell (i, j) and a fraction (u, v) within it.
// oracle.ts says the same in plain TypeScript.

const PERLIN_SCALE: f32 = 1.55;
const CORNER_LIFT: f32 = 0.2;
/** Flat gradients alone put a quarter more slope along the axes than the diagonals. This much twist evens that out. */
const CORNER_TWIST: f32 = 1.25;
const SIMPLEX_SCALE: f32 = 5.8;
const CELLULAR_MEAN: f32 = 0.43;
const CELLULAR_SCALE: f32 = 1.7;

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

/** a + b × c */
export function addProduct(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(a, f32x4.mul(b, c));
}

/** Whole floats as integers. Adding 1.5 × 2²³ leaves them in the low bits, which is quicker than converting. */
export function toIntegers(whole: v128): v128 {
  return i32x4.sub(f32x4.add(whole, all(12582912)), all(12582912));
}

export function fade(t: v128): v128 {
  const cube = f32x4.mul(f32x4.mul(t, t), t);
  return f32x4.mul(cube, addProduct(all(10), t, addProduct(all(-15), t, all(6))));
}

function mix(from: v128, to: v128, amount: v128): v128 {
  return addProduct(from, f32x4.sub(to, from), amount);
}

function step(cells: v128, by: i32): v128 {
  return i32x4.add(cells, i32x4.splat(by));
}

function wrap(cells: v128, period: i32): v128 {
  if (period === 0) return cells;
  const turns = f32x4.floor(f32x4.div(f32x4.convert_i32x4_s(cells), all(f32(period))));
  return i32x4.sub(cells, i32x4.mul(toIntegers(turns), i32x4.splat(period)));
}

export function columnKey(i: v128, period: i32): v128 {
  return i32x4.mul(wrap(i, period), i32x4.splat(0x2c1b3c6d));
}

export function rowKey(j: v128, period: i32, seed: i32): v128 {
  return i32x4.mul(step(wrap(j, period), seed), i32x4.splat(0x735a2d97));
}

export function hash(column: v128, row: v128): v128 {
  const key = v128.xor(column, row);
  const bits = i32x4.mul(v128.xor(key, i32x4.shr_u(key, 16)), i32x4.splat(0x21f0aaad));
  return v128.xor(bits, i32x4.shr_u(bits, 15));
}

/** One of a hash's four random numbers, from −2³¹ to 2³¹. Callers scale their sum once, by `unit`. */
function draw(bits: v128, which: i32): v128 {
  return f32x4.convert_i32x4_s(i32x4.shl(bits, 8 * which));
}

function unit(scale: f32): v128 {
  return all(scale / 2147483648);
}

/** A corner's plane, `u` east of it. The lift keeps the zeros of the noise off the lattice. */
function cornerLevel(bits: v128, u: v128): v128 {
  return addProduct(f32x4.mul(draw(bits, 2), all(CORNER_LIFT)), draw(bits, 0), u);
}

function cornerSlope(bits: v128, u: v128): v128 {
  return addProduct(draw(bits, 1), draw(bits, 3), f32x4.mul(u, all(CORNER_TWIST)));
}

/** Perlin noise's height on a lattice row, between the corners with these hashes. */
export function edgeLevel(west: v128, east: v128, u: v128, eased: v128): v128 {
  return f32x4.mul(mix(cornerLevel(west, u), cornerLevel(east, f32x4.sub(u, all(1))), eased), unit(PERLIN_SCALE));
}

/** Its southward slope there. */
export function edgeSlope(west: v128, east: v128, u: v128, eased: v128): v128 {
  return f32x4.mul(mix(cornerSlope(west, u), cornerSlope(east, f32x4.sub(u, all(1))), eased), unit(PERLIN_SCALE));
}

/** The bytes that `storeCorners` fills. */
export const CORNERS_BYTES: usize = 256;

function storeCorner(at: usize, bits: v128): void {
  v128.store(at, f32x4.mul(draw(bits, 2), unit(PERLIN_SCALE * CORNER_LIFT)));
  v128.store(at, f32x4.mul(draw(bits, 0), unit(PERLIN_SCALE)), 16);
  v128.store(at, f32x4.mul(draw(bits, 1), unit(PERLIN_SCALE)), 32);
  v128.store(at, f32x4.mul(draw(bits, 3), unit(PERLIN_SCALE * CORNER_TWIST)), 48);
}

/** What `perlin` needs of the cells (i, j), for as long as the samples stay in them. */
export function storeCorners(at: usize, i: v128, j: v128, periodX: i32, periodZ: i32, seed: i32): void {
  const west = columnKey(i, periodX);
  const east = columnKey(step(i, 1), periodX);
  const north = rowKey(j, periodZ, seed);
  const south = rowKey(step(j, 1), periodZ, seed);
  storeCorner(at, hash(west, north));
  storeCorner(at + 64, hash(east, north));
  storeCorner(at + 128, hash(west, south));
  storeCorner(at + 192, hash(east, south));
}

function perlinCorner(at: usize, u: v128, v: v128): v128 {
  const level = addProduct(v128.load(at), v128.load(at, 16), u);
  return addProduct(level, addProduct(v128.load(at, 32), v128.load(at, 48), u), v);
}

export function perlin(corners: usize, u: v128, v: v128): v128 {
  const fromEast = f32x4.sub(u, all(1));
  const fromSouth = f32x4.sub(v, all(1));
  const eased = fade(u);
  const north = mix(perlinCorner(corners, u, v), perlinCorner(corners + 64, fromEast, v), eased);
  const south = mix(perlinCorner(corners + 128, u, fromSouth), perlinCorner(corners + 192, fromEast, fromSouth), eased);
  return mix(north, south, fade(v));
}

function simplexCorner(bits: v128, x: v128, z: v128): v128 {
  const reach = f32x4.pmax(f32x4.sub(all(0.75), addProduct(f32x4.mul(x, x), z, z)), all(0));
  const cube = f32x4.mul(f32x4.mul(reach, reach), reach);
  return f32x4.mul(cube, addProduct(cornerLevel(bits, x), draw(bits, 1), z));
}

/** Odd rows are moved half a cell, which makes triangles. Only two corners of a row can be in reach. */
function simplexRow(i: v128, j: v128, u: v128, v: v128, periodX: i32, periodZ: i32, seed: i32): v128 {
  const moved = addProduct(u, f32x4.convert_i32x4_s(v128.and(j, i32x4.splat(1))), all(0.5));
  const whole = f32x4.floor(moved);
  const west = i32x4.add(i, toIntegers(whole));
  const x = f32x4.sub(moved, whole);
  const z = f32x4.mul(v, all(0.8660254));
  const row = rowKey(j, periodZ, seed);
  return f32x4.add(
    simplexCorner(hash(columnKey(west, periodX), row), x, z),
    simplexCorner(hash(columnKey(step(west, 1), periodX), row), f32x4.sub(x, all(1)), z),
  );
}

export function simplex(i: v128, j: v128, u: v128, v: v128, periodX: i32, periodZ: i32, seed: i32): v128 {
  const upper = simplexRow(i, j, u, v, periodX, periodZ, seed);
  const lower = simplexRow(i, step(j, 1), u, f32x4.sub(v, all(1)), periodX, periodZ, seed);
  return f32x4.mul(f32x4.add(upper, lower), unit(SIMPLEX_SCALE));
}

/** The squared distance to the point of a cell whose middle is at (x, z). */
function pointDistance(bits: v128, x: v128, z: v128): v128 {
  const across = addProduct(x, draw(bits, 0), unit(0.5));
  const down = addProduct(z, draw(bits, 1), unit(0.5));
  return addProduct(f32x4.mul(across, across), down, down);
}

/** The distance is capped at one cell, so that no point beyond the nine nearest cells can matter. */
export function cellular(i: v128, j: v128, u: v128, v: v128, periodX: i32, periodZ: i32, seed: i32): v128 {
  const west = columnKey(step(i, -1), periodX);
  const middle = columnKey(i, periodX);
  const east = columnKey(step(i, 1), periodX);
  let nearest = all(1);
  for (let down = -1; down <= 1; down++) {
    const row = rowKey(step(j, down), periodZ, seed);
    const z = f32x4.sub(all(f32(down) + 0.5), v);
    nearest = f32x4.pmin(nearest, pointDistance(hash(west, row), f32x4.sub(all(-0.5), u), z));
    nearest = f32x4.pmin(nearest, pointDistance(hash(middle, row), f32x4.sub(all(0.5), u), z));
    nearest = f32x4.pmin(nearest, pointDistance(hash(east, row), f32x4.sub(all(1.5), u), z));
  }
  return f32x4.mul(f32x4.sub(all(CELLULAR_MEAN), f32x4.sqrt(nearest)), all(CELLULAR_SCALE));
}
