import { lerp } from '../../maths';
import type { Basis, Fractal, Octave, Plan } from './plan';

/** The four random numbers, from −1 to 1, of a lattice point. */
type Draws = (i: number, j: number) => number[];

function drawsOf({ seed, period }: Octave): Draws {
  const wrap = (cell: number, axis: number): number =>
    period[axis] ? cell - period[axis] * Math.floor(cell / period[axis]) : cell;
  return (i, j) => {
    const key = Math.imul(wrap(i, 0), 0x2c1b3c6d) ^ Math.imul(wrap(j, 1) + seed, 0x735a2d97);
    const bits = Math.imul(key ^ (key >>> 16), 0x21f0aaad);
    return [0, 8, 16, 24].map((shift) => ((bits ^ (bits >>> 15)) << shift) / 2 ** 31);
  };
}

function perlin(draws: Draws, x: number, z: number): number {
  const [i, j] = [Math.floor(x), Math.floor(z)];
  const fade = (t: number): number => 6 * t ** 5 - 15 * t ** 4 + 10 * t ** 3;
  const corner = (column: number, row: number): number => {
    const [east, south, lift, twist] = draws(column, row);
    const [u, v] = [x - column, z - row];
    return 0.2 * lift + east * u + south * v + 1.25 * twist * u * v;
  };
  const edge = (row: number): number => lerp(corner(i, row), corner(i + 1, row), fade(x - i));
  return 1.55 * lerp(edge(j), edge(j + 1), fade(z - j));
}

/** A wider search than the kernel's, which shows that it leaves out nothing that matters. */
function around(x: number, z: number, visit: (i: number, j: number) => number): number[] {
  const steps = [-2, -1, 0, 1, 2];
  return steps.flatMap((down) => steps.map((across) => visit(Math.floor(x) + across, Math.floor(z) + down)));
}

function simplex(draws: Draws, x: number, z: number): number {
  const corners = around(x, z, (i, j) => {
    const [east, south, lift] = draws(i, j);
    const [u, v] = [x - i + (j & 1) / 2, ((z - j) * Math.sqrt(3)) / 2];
    return Math.max(0, 0.75 - u * u - v * v) ** 3 * (0.2 * lift + east * u + south * v);
  });
  return 5.8 * corners.reduce((sum, corner) => sum + corner);
}

function cellular(draws: Draws, x: number, z: number): number {
  const distances = around(x, z, (i, j) => {
    const [east, south] = draws(i, j);
    return Math.hypot(i + (1 + east) / 2 - x, j + (1 + south) / 2 - z);
  });
  return 1.7 * (0.43 - Math.min(1, ...distances));
}

function octaveAt(basis: Basis, octave: Octave, x: number, z: number): number {
  const [across, down] = octave.frequency;
  return { perlin, simplex, cellular }[basis](drawsOf(octave), x * across + 0.382, z * down + 0.382);
}

/** One sample in double precision, with no work shared: what the tests hold the kernel to. */
export function oracleAt({ basis, style }: Fractal, plan: Plan, column: number, row: number): number {
  const [x, z] = [plan.position(0, column), plan.position(1, row)];
  const [shiftX, shiftZ] = [plan.warpX, plan.warpZ].map((octaves) =>
    octaves.reduce((sum, octave) => sum + octave.amplitude * octaveAt('perlin', octave, x, z), 0),
  );
  let sum = plan.base;
  let weight = 1;
  for (const octave of plan.land) {
    let value = octaveAt(basis, octave, x + octave.bend * shiftX, z + octave.bend * shiftZ);
    if (style === 'billowy') value = Math.abs(value);
    if (style === 'ridged') {
      value = weight * Math.max(0, 1 - 1.2 * Math.abs(value)) ** 2;
      weight = Math.min(1, 1.6 * value);
    }
    sum += octave.amplitude * value;
  }
  return sum;
}
