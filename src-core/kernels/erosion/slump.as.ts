// Four samples at a time. slump-oracle.ts says the same in plain TypeScript, and why.
import { addProduct, all } from '../noise/basis.as';

let width = 0;
let height = 0;
let arrays: usize = 0;

/** Returns where to write the heights, then the flux to the west, then to the north. The flux is read from there. */
export function begin(columns: i32, rows: i32): usize {
  heap.reset();
  width = columns;
  height = rows;
  arrays = heap.alloc((usize(3 * columns * rows) << 2) + 16);
  return arrays;
}

function blank(bytes: usize): usize {
  const at = heap.alloc(bytes);
  memory.fill(at, 0, bytes);
  return at;
}

export function relax(rounds: i32, perX: f32, perZ: f32, stride: f32, limit: f32, retained: f32, momentum: f32): void {
  const given = usize(width) << 2;
  const row = usize((width + 3) >> 2) << 4;
  const size = row * usize(height);
  const land = blank(size);
  const fluxX = blank(size);
  const fluxZ = blank(size);
  // These are read one row before their start, where nothing flows.
  const aheadX = blank(size + row) + row;
  const aheadZ = blank(size + row) + row;
  const lines = blank(2 * row + 16);
  // Each column's gain along x and along z, which is 0 across the border and in the padding.
  const gainsX = blank(row);
  const gainsZ = blank(row);
  const noGains = blank(row);
  for (let at: usize = 0; at < given; at += 4) {
    if (at + 4 < given) store<f32>(gainsX + at, stride * perX);
    store<f32>(gainsZ + at, stride * perZ);
  }
  const whole = given * usize(height);
  for (let j: usize = 0; j < usize(height); j++) {
    memory.copy(land + j * row, arrays + j * given, given);
    memory.copy(fluxX + j * row, arrays + whole + j * given, given);
    memory.copy(fluxZ + j * row, arrays + 2 * whole + j * given, given);
  }
  memory.copy(aheadX, fluxX, size);
  memory.copy(aheadZ, fluxZ, size);

  const threshold = all(stride * limit);
  const acrossX = all(perX);
  const acrossZ = all(perZ);
  const kept = all(retained);
  const push = all(momentum);
  for (let round = 0; round < rounds; round++) {
    // Only two rows of the moved land exist at a time: the one that is worked on, and the one south of it.
    let here = lines;
    let south = lines + row;
    for (let next: usize = 0; next <= size; next += row) {
      for (let at: usize = 0; next < size && at < row; at += 16) {
        const i = next + at;
        const alongX = f32x4.sub(v128.load(aheadX + i), v128.load(aheadX + i - 4));
        const alongZ = f32x4.sub(v128.load(aheadZ + i), v128.load(aheadZ + i - row));
        v128.store(south + at, addProduct(addProduct(v128.load(land + i), alongX, acrossX), alongZ, acrossZ));
      }
      const gains = next < size ? gainsZ : noGains;
      for (let at: usize = 0; next > 0 && at < row; at += 16) {
        const i = next - row + at;
        const level = v128.load(here + at);
        let x = addProduct(v128.load(aheadX + i), f32x4.sub(v128.load(here + at, 4), level), v128.load(gainsX + at));
        let z = addProduct(v128.load(aheadZ + i), f32x4.sub(v128.load(south + at), level), v128.load(gains + at));
        const length = f32x4.pmax(f32x4.sqrt(addProduct(f32x4.mul(x, x), z, z)), threshold);
        const share = f32x4.mul(f32x4.div(f32x4.sub(length, threshold), length), kept);
        x = f32x4.mul(x, share);
        z = f32x4.mul(z, share);
        v128.store(aheadX + i, addProduct(x, f32x4.sub(x, v128.load(fluxX + i)), push));
        v128.store(aheadZ + i, addProduct(z, f32x4.sub(z, v128.load(fluxZ + i)), push));
        v128.store(fluxX + i, x);
        v128.store(fluxZ + i, z);
      }
      const done = here;
      here = south;
      south = done;
    }
  }
  for (let j: usize = 0; j < usize(height); j++) {
    memory.copy(arrays + whole + j * given, fluxX + j * row, given);
    memory.copy(arrays + 2 * whole + j * given, fluxZ + j * row, given);
  }
}
