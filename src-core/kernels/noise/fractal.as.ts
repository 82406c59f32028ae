// Sums octaves over a rectangle, a row at a time. Call `begin`, write the positions, add the octaves, then `render`.
import {
  addProduct,
  all,
  cellular,
  columnKey,
  CORNERS_BYTES,
  edgeLevel,
  edgeSlope,
  fade,
  hash,
  perlin,
  rowKey,
  simplex,
  storeCorners,
  toIntegers,
} from './basis.as';

// In the order of the lists in plan.ts.
const PERLIN = 0;
const SIMPLEX = 1;
const CELLULAR = 2;
const PLAIN = 0;
const RIDGED = 1;
const BILLOWY = 2;

const TILE_ROW_BYTES: usize = 1024;
const VISIT_BYTES: usize = 32 + CORNERS_BYTES;

/** The octaves of a field are a linked list. */
class Octave {
  next: Octave | null = null;
  seed: i32 = 0;
  amplitude: f32 = 0;
  bend: f32 = 0;
  frequencyX: f64 = 0;
  frequencyZ: f64 = 0;
  periodX: i32 = 0;
  periodZ: i32 = 0;
  /** For every four columns, their cells and their fractions. */
  cells: usize = 0;
  fractions: usize = 0;
  /** For every four columns, the four terms that all rows in the lattice row `termsRow` share. */
  terms: usize = 0;
  termsRow: i32 = 0;
  /** For every four columns, the level and the slope along that row's south edge. */
  southEdge: usize = 0;
  /** For every four columns of warped Perlin noise, the cells that the row above fell in, and their corners. */
  visits: usize = 0;
}

/** The fractions of four rows, and the same eased. */
const fourRows = memory.data(32, 16);

let width = 0;
let height = 0;
/** The bytes in a row of floats, padded to pairs of vectors. */
let rowBytes: usize = 0;
let positions: usize = 0;
let land: Octave | null = null;
let warpX: Octave | null = null;
let warpZ: Octave | null = null;

/** Returns where to write the metres of each column and then of each row, as doubles. */
export function begin(columns: i32, rows: i32): usize {
  heap.reset();
  width = columns;
  height = rows;
  rowBytes = usize((columns + 7) >> 3) << 5;
  land = warpX = warpZ = null;
  positions = heap.alloc(usize(columns + rows) << 3);
  return positions;
}

/** In lattice cells. The odd phase keeps the lattices of the octaves apart. */
function placeOf(index: i32, frequency: f64): f64 {
  return load<f64>(positions + (usize(index) << 3)) * frequency + 0.382;
}

function cellOf(place: f64, period: i32): i32 {
  const cell = i64(Math.floor(place));
  return i32(period === 0 ? cell : cell % period);
}

function fractionOf(place: f64): f32 {
  return f32(place - Math.floor(place));
}

/** Puts an octave before the others of a field: 0 is the land, and 1 and 2 are the warp along x and z. */
export function prependOctave(
  field: i32,
  seed: i32,
  amplitude: f32,
  bend: f32,
  frequencyX: f64,
  frequencyZ: f64,
  periodX: i32,
  periodZ: i32,
): void {
  const octave = new Octave();
  octave.seed = seed;
  octave.amplitude = amplitude;
  octave.bend = bend;
  octave.frequencyX = frequencyX;
  octave.frequencyZ = frequencyZ;
  octave.periodX = periodX;
  octave.periodZ = periodZ;
  octave.cells = heap.alloc(rowBytes);
  octave.fractions = heap.alloc(rowBytes);
  octave.terms = heap.alloc(4 * rowBytes);
  octave.southEdge = heap.alloc(2 * rowBytes);
  if (field === 0) octave.visits = heap.alloc((rowBytes >> 4) * VISIT_BYTES);
  for (let at: usize = 0; at < rowBytes; at += 4) {
    const place = placeOf(min(i32(at >> 2), width - 1), frequencyX);
    store<i32>(octave.cells + at, cellOf(place, periodX));
    store<f32>(octave.fractions + at, fractionOf(place));
  }
  octave.next = field === 0 ? land : field === 1 ? warpX : warpZ;
  if (field === 0) land = octave;
  else if (field === 1) warpX = octave;
  else warpZ = octave;
}

/** Adds an octave to the sums. Ridges are weighted by those before, so that valleys stay smooth and crests rough. */
function accumulate(style: i32, noise: v128, amplitude: v128, sum: usize, weight: usize): void {
  let shaped = noise;
  if (style === BILLOWY) shaped = f32x4.abs(noise);
  if (style === RIDGED) {
    const ridge = f32x4.pmax(addProduct(all(1), f32x4.abs(noise), all(-1.2)), all(0));
    shaped = f32x4.mul(f32x4.mul(ridge, ridge), v128.load(weight));
    v128.store(weight, f32x4.pmin(f32x4.mul(shaped, all(1.6)), all(1)));
  }
  v128.store(sum, addProduct(v128.load(sum), shaped, amplitude));
}

/**
 * Down a column of one lattice cell, Perlin noise is a + b v + fade(v) (c + d v). This finds a, b, c and d for the
 * lattice row `j`. Its north edge is the south edge of the row before, which must have been the last.
 */
function enterLatticeRow(octave: Octave, j: i32, scale: v128): void {
  const south = rowKey(i32x4.splat(j + 1), octave.periodZ, octave.seed);
  for (let at: usize = 0, end = rowBytes; at < end; at += 16) {
    const i = v128.load(octave.cells + at);
    const u = v128.load(octave.fractions + at);
    const eased = fade(u);
    const west = hash(columnKey(i, octave.periodX), south);
    const east = hash(columnKey(i32x4.add(i, i32x4.splat(1)), octave.periodX), south);
    const southLevel = f32x4.mul(edgeLevel(west, east, u, eased), scale);
    const southSlope = f32x4.mul(edgeSlope(west, east, u, eased), scale);
    const edge = octave.southEdge + 2 * at;
    const level = v128.load(edge);
    const slope = v128.load(edge, 16);
    v128.store(edge, southLevel);
    v128.store(edge, southSlope, 16);
    const terms = octave.terms + 4 * at;
    v128.store(terms, level);
    v128.store(terms, slope, 16);
    v128.store(terms, f32x4.sub(f32x4.sub(southLevel, southSlope), level), 32);
    v128.store(terms, f32x4.sub(southSlope, slope), 48);
  }
  octave.termsRow = j;
}

function moveToLatticeRow(octave: Octave, row: i32, j: i32, style: i32): void {
  // Plain octaves take their amplitude in the terms, once for all the rows of a cell.
  const scale = all(style === PLAIN ? octave.amplitude : 1);
  const rowsToEnter = row === 0 || u32(j - octave.termsRow) > 1 ? 2 : j - octave.termsRow;
  for (let back = rowsToEnter - 1; back >= 0; back--) enterLatticeRow(octave, j - back, scale);
}

function downColumn(a: v128, b: v128, c: v128, d: v128, v: v128, eased: v128): v128 {
  return addProduct(addProduct(a, b, v), addProduct(c, d, v), eased);
}

function fromTerms(terms: usize, v: v128, eased: v128): v128 {
  return downColumn(v128.load(terms), v128.load(terms, 16), v128.load(terms, 32), v128.load(terms, 48), v, eased);
}

function addTo(sum: usize, values: v128): void {
  v128.store(sum, f32x4.add(v128.load(sum), values));
}

function addStraightOctave(octave: Octave, style: i32, row: i32, sums: usize, weights: usize): void {
  const end = rowBytes;
  const place = placeOf(width + row, octave.frequencyZ);
  moveToLatticeRow(octave, row, cellOf(place, octave.periodZ), style);
  const amplitude = all(octave.amplitude);
  const v = all(fractionOf(place));
  const eased = fade(v);
  let terms = octave.terms;
  if (style === PLAIN) {
    for (let sum = sums, last = sums + end; sum < last; sum += 32, terms += 128) {
      addTo(sum, fromTerms(terms, v, eased));
      addTo(sum + 16, fromTerms(terms + 64, v, eased));
    }
  } else {
    for (let at: usize = 0; at < end; at += 16, terms += 64) {
      accumulate(style, fromTerms(terms, v, eased), amplitude, sums + at, weights + at);
    }
  }
}

function addStraightPerlin(first: Octave | null, style: i32, row: i32, sums: usize, weights: usize): void {
  for (let octave = first; octave; octave = octave!.next) addStraightOctave(octave, style, row, sums, weights);
}

/** A plain octave over four rows of a whole tile, which load its terms once if they lie in one lattice row. */
function addToFourRows(octave: Octave, row: i32, sums: usize): void {
  const first = placeOf(width + row, octave.frequencyZ);
  const last = placeOf(width + row + 3, octave.frequencyZ);
  // The last row of tileable land lies where the first does, so the row before it may be the farthest.
  const third = placeOf(width + row + 2, octave.frequencyZ);
  if (Math.floor(first) !== Math.floor(third) || Math.floor(first) !== Math.floor(last)) {
    for (let i = 0; i < 4; i++) addStraightOctave(octave, PLAIN, row + i, sums + i * TILE_ROW_BYTES, 0);
    return;
  }
  moveToLatticeRow(octave, row, cellOf(first, octave.periodZ), PLAIN);
  // They pass through memory, or V8 works them out again inside the loop.
  for (let i = 0; i < 4; i++) store<f32>(fourRows + 4 * i, fractionOf(placeOf(width + row + i, octave.frequencyZ)));
  v128.store(fourRows, fade(v128.load(fourRows)), 16);
  const v0 = v128.load32_splat(fourRows);
  const v1 = v128.load32_splat(fourRows, 4);
  const v2 = v128.load32_splat(fourRows, 8);
  const v3 = v128.load32_splat(fourRows, 12);
  const eased0 = v128.load32_splat(fourRows, 16);
  const eased1 = v128.load32_splat(fourRows, 20);
  const eased2 = v128.load32_splat(fourRows, 24);
  const eased3 = v128.load32_splat(fourRows, 28);
  for (let sum = sums, terms = octave.terms; sum < sums + TILE_ROW_BYTES; sum += 16, terms += 64) {
    const a = v128.load(terms);
    const b = v128.load(terms, 16);
    const c = v128.load(terms, 32);
    const d = v128.load(terms, 48);
    v128.store(sum, f32x4.add(v128.load(sum), downColumn(a, b, c, d, v0, eased0)));
    v128.store(sum, f32x4.add(v128.load(sum, 1024), downColumn(a, b, c, d, v1, eased1)), 1024);
    v128.store(sum, f32x4.add(v128.load(sum, 2048), downColumn(a, b, c, d, v2, eased2)), 2048);
    v128.store(sum, f32x4.add(v128.load(sum, 3072), downColumn(a, b, c, d, v3, eased3)), 3072);
  }
}

function warpedPerlin(octave: Octave, visit: usize, isFirstRow: bool, i: v128, j: v128, u: v128, v: v128): v128 {
  if (isFirstRow || v128.any_true(v128.or(v128.xor(i, v128.load(visit)), v128.xor(j, v128.load(visit, 16))))) {
    v128.store(visit, i);
    v128.store(visit, j, 16);
    storeCorners(visit + 32, i, j, octave.periodX, octave.periodZ, octave.seed);
  }
  return perlin(visit + 32, u, v);
}

/** Any basis, with each sample moved by the metres in `shiftsX` and `shiftsZ`. */
function addShifted(
  basis: i32,
  style: i32,
  row: i32,
  shiftsX: usize,
  shiftsZ: usize,
  sums: usize,
  weights: usize,
): void {
  const end = rowBytes;
  for (let octave = land; octave; octave = octave!.next) {
    const place = placeOf(width + row, octave.frequencyZ);
    const rowCell = i32x4.splat(cellOf(place, octave.periodZ));
    const rowFraction = all(fractionOf(place));
    const bendX = all(f32(octave.frequencyX) * octave.bend);
    const bendZ = all(f32(octave.frequencyZ) * octave.bend);
    for (let at: usize = 0, visit = octave.visits; at < end; at += 16, visit += VISIT_BYTES) {
      const x = addProduct(v128.load(octave.fractions + at), v128.load(shiftsX + at), bendX);
      const z = addProduct(rowFraction, v128.load(shiftsZ + at), bendZ);
      const wholeX = f32x4.floor(x);
      const wholeZ = f32x4.floor(z);
      const i = i32x4.add(v128.load(octave.cells + at), toIntegers(wholeX));
      const j = i32x4.add(rowCell, toIntegers(wholeZ));
      const u = f32x4.sub(x, wholeX);
      const v = f32x4.sub(z, wholeZ);
      let noise: v128;
      if (basis === PERLIN) noise = warpedPerlin(octave, visit, row === 0, i, j, u, v);
      else if (basis === SIMPLEX) noise = simplex(i, j, u, v, octave.periodX, octave.periodZ, octave.seed);
      else noise = cellular(i, j, u, v, octave.periodX, octave.periodZ, octave.seed);
      accumulate(style, noise, all(octave.amplitude), sums + at, weights + at);
    }
  }
}

function fillRow(row: usize, value: f32): void {
  for (let at = row, end = row + rowBytes; at < end; at += 16) v128.store(at, all(value));
}

/** Returns where the values are, as floats, row after row. Each is `base` plus the land's octaves. */
export function render(basis: i32, style: i32, base: f32): usize {
  const values = heap.alloc((usize(width * height) << 2) + 32);
  const weights = heap.alloc(rowBytes);
  const shiftsX = heap.alloc(rowBytes);
  const shiftsZ = heap.alloc(rowBytes);
  let row = 0;
  if (basis === PERLIN && style === PLAIN && !warpX && usize(width << 2) === TILE_ROW_BYTES) {
    for (; row + 4 <= height; row += 4) {
      const sums = values + row * TILE_ROW_BYTES;
      for (let i = 0; i < 4; i++) fillRow(sums + i * TILE_ROW_BYTES, base);
      for (let octave = land; octave; octave = octave!.next) addToFourRows(octave, row, sums);
    }
  }
  for (; row < height; row++) {
    // A row's padding spills into the next row, which is then filled afresh.
    const sums = values + (usize(row * width) << 2);
    fillRow(sums, base);
    if (style === RIDGED) fillRow(weights, 1);
    if (basis === PERLIN && !warpX) {
      addStraightPerlin(land, style, row, sums, weights);
      continue;
    }
    fillRow(shiftsX, 0);
    fillRow(shiftsZ, 0);
    addStraightPerlin(warpX, PLAIN, row, shiftsX, weights);
    addStraightPerlin(warpZ, PLAIN, row, shiftsZ, weights);
    if (basis === PERLIN) addShifted(PERLIN, style, row, shiftsX, shiftsZ, sums, weights);
    else if (basis === SIMPLEX) addShifted(SIMPLEX, style, row, shiftsX, shiftsZ, sums, weights);
    else addShifted(CELLULAR, style, row, shiftsX, shiftsZ, sums, weights);
  }
  return values;
}
