import { clamp, lerp, seededRandom, smoothstep } from '../../maths';
import { cutGullies, draw, noiseCanvas, radius } from './canvas';

/** Draws a landform. Each `seed + n` feeds another of its noises. */
type Landform = (seed: number) => Float32Array;

/** A slope from 1 at 0 to nothing at 1, which flattens toward its foot. */
function hollow(t: number, power: number): number {
  return Math.max(0, 1 - t) ** power;
}

/** From 0 to 1 between `foot` and `top`: a slope of fallen rock, and then a cliff. */
function scarp(foot: number, top: number, at: number): number {
  const t = clamp((at - foot) / (top - foot), 0, 1);
  return 0.55 * Math.min(1, t / 0.9) ** 1.6 + 0.45 * smoothstep(0.84, 1, t);
}

const mountain: Landform = (seed) => {
  const [east, south] = [noiseCanvas(seed, 0.8, 3), noiseCanvas(seed + 1, 0.8, 3)];
  const random = seededRandom(seed);
  const count = 4 + Math.floor(random() * 2);
  const start = random();
  const spurs = Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (start + i + 0.6 * random())) / count;
    return { x: Math.cos(angle), z: Math.sin(angle), length: lerp(0.8, 1.05, random()) };
  });
  const massif = draw((u, v, at) => {
    const x = u + 0.16 * east[at];
    const z = v + 0.16 * south[at];
    let nearest = radius(x, z) * 1.5;
    for (const spur of spurs) {
      const along = x * spur.x + z * spur.z;
      const beside = Math.abs(x * spur.z - z * spur.x);
      nearest = Math.min(nearest, Math.max(along / spur.length, -3 * along) + 1.35 * beside);
    }
    return 0.8 * hollow(nearest / 1.15, 1.6) + 0.2 * hollow(radius(u, v), 1.2);
  });
  return cutGullies(massif, seed + 2, { spacing: 0.3, octaves: 5, depth: 0.8 });
};

const ridge: Landform = (seed) => {
  const [sway, peaks] = [noiseCanvas(seed, 0.7, 3), noiseCanvas(seed + 1, 0.35, 2)];
  const range = draw((u, v, at) => {
    const beside = Math.abs(v + 0.24 * sway[at]);
    const along = Math.max(0, 1 - u * u);
    return hollow(beside / (0.25 + 0.35 * along), 1.4) * along ** 1.1 * (1 + 0.38 * peaks[at]);
  });
  return cutGullies(range, seed + 2, { spacing: 0.26, octaves: 4, depth: 0.95 });
};

const volcano: Landform = (seed) => {
  const [wobble, rough] = [noiseCanvas(seed, 0.5, 3), noiseCanvas(seed + 1, 0.12, 4)];
  const rim = 0.15;
  const reach = draw((u, v, at) => radius(u, v) * (1 + 0.1 * wobble[at] + 0.03 * rough[at]));
  const cone = reach.map((r) => hollow((r - rim) / (1 - rim), 2));
  const mask = reach.map((r) => lerp(0.45, 1, smoothstep(rim, 0.4, r)));
  const flanks = cutGullies(cone, seed + 2, { spacing: 0.15, octaves: 3, depth: 0.62, mask });
  return flanks.map((flank, at) => {
    const caldera = 0.74 + 0.01 * rough[at] + 0.26 * (Math.max(0, reach[at] / rim - 0.4) / 0.6) ** 1.6;
    return Math.min(flank, caldera);
  });
};

const crater: Landform = (seed) => {
  const [wobble, rubble] = [noiseCanvas(seed, 0.35, 4), noiseCanvas(seed + 1, 0.09, 3)];
  const rim = 0.5;
  const reach = draw((u, v, at) => (radius(u, v) / rim) * (1 + 0.06 * wobble[at]));
  const bowl = reach.map((r, at) => {
    if (r >= 1) return 0.42 * hollow(r - 1, 1) * r ** -3 * (1 + 0.5 * rubble[at] * smoothstep(1, 1.5, r));
    const wall = Math.max(0, (r - 0.4) / 0.6);
    const slumps = 0.045 * Math.sin(20 * wall + 4 * wobble[at]) * 4 * wall * (1 - wall);
    const peak = 0.3 * hollow(r / (0.24 + 0.08 * rubble[at]), 1.5);
    return -1 + 1.42 * wall ** 1.8 + slumps + peak + 0.02 * rubble[at] * (1 - wall);
  });
  const mask = reach.map((r) => lerp(0.6, 1.5, smoothstep(0.95, 1.25, r)));
  return cutGullies(bowl, seed + 2, { spacing: 0.09, octaves: 2, depth: 0.5, mask });
};

const mesa: Landform = (seed) => {
  const [outline, cap] = [noiseCanvas(seed, 0.55, 4, { gain: 0.42 }), noiseCanvas(seed + 1, 0.3, 4)];
  const dome = draw((u, v, at) => 1 - radius(u, v) + 0.2 * outline[at]);
  const inward = cutGullies(dome, seed + 2, { spacing: 0.22, octaves: 2, depth: 0.6 });
  const table = inward.map(
    (t, at) => 0.88 * scarp(0.14, 0.5, t) + smoothstep(0.55, 0.575, t + 0.04 * cap[at]) * (0.11 + 0.015 * cap[at]),
  );
  const mask = inward.map((t) => 1 - smoothstep(0.4, 0.46, t));
  return cutGullies(table, seed + 3, { spacing: 0.06, octaves: 2, depth: 0.5, mask });
};

const dunes: Landform = (seed) => {
  const [drift, sinuous] = [noiseCanvas(seed, 0.7, 2), noiseCanvas(seed + 1, 0.2, 1)];
  const [first, second] = [noiseCanvas(seed + 2, 0.4, 2), noiseCanvas(seed + 3, 0.45, 1)];
  // The wind blows east: a long back, a sharp brink, and a short slip face.
  const dune = (turns: number): number => {
    const t = turns - Math.floor(turns);
    return t < 0.76 ? smoothstep(0, 0.92, t) / smoothstep(0, 0.92, 0.76) : hollow((t - 0.76) / 0.24, 1.25);
  };
  return draw((u, v, at) => {
    const turns = 4.2 * u + 0.8 * drift[at] + 0.2 * sinuous[at];
    const main = dune(turns) * (0.72 + 0.4 * first[at]);
    const crossing = dune(turns * 1.15 + 1.3 * v + 0.5 * second[at]) * (0.3 - 0.55 * first[at]);
    return Math.max(main, crossing) * (1 - smoothstep(0.55, 1, radius(u, v)));
  });
};

const canyon: Landform = (seed) => {
  const random = seededRandom(seed);
  const [first, second] = [random(), random()].map((turns) => 2 * Math.PI * turns);
  const river = Array.from({ length: 49 }, (_, i) => {
    const x = i / 24 - 1;
    return (0.17 * Math.sin(6.5 * x + first) + 0.09 * Math.sin(3.1 * x + second)) * (1 - 0.5 * x * x);
  });
  const walls = noiseCanvas(seed, 0.3, 3, { gain: 0.35 });
  const valley = draw((u, v, at) => {
    let nearest = 1;
    const middle = Math.round((u + 1) * 24);
    for (let i = Math.max(0, middle - 8); i < Math.min(48, middle + 8); i++) {
      const [x, z, fall] = [u + 1 - i / 24, v - river[i], river[i + 1] - river[i]];
      const t = clamp((x / 24 + z * fall) / (1 / 24 ** 2 + fall * fall), 0, 1);
      nearest = Math.min(nearest, (x - t / 24) ** 2 + (z - t * fall) ** 2);
    }
    return Math.sqrt(nearest) * (1 + 0.35 * walls[at]) + 0.36 * smoothstep(0.45, 1.05, Math.abs(u));
  });
  const mask = valley.map((gap) => smoothstep(0.02, 0.16, gap));
  const outward = cutGullies(valley, seed + 1, { spacing: 0.22, octaves: 3, depth: 0.6, mask });
  return outward.map(
    (gap) => 0.3 * scarp(0.012, 0.08, gap) + 0.33 * scarp(0.1, 0.2, gap) + 0.37 * scarp(0.215, 0.34, gap) - 1,
  );
};

export const LANDFORMS = { mountain, ridge, volcano, crater, mesa, dunes, canyon } as const;
export type LandformName = keyof typeof LANDFORMS;
