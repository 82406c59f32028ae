import { z } from 'zod';
import type { Size } from './grid';
import type { Rect } from './rect';

const coordinates = z.tuple([z.number(), z.number()]).readonly();
const short = z.number().int().min(0).max(65535);

/** GeoTIFF's keys by their numbers. A number is a code, and a list holds measurements. */
const crs = z
  .record(
    z.string().refine((key) => /^[1-9]\d*$/.test(key) && Number(key) <= 65535),
    z.union([short, z.array(z.number()).max(16).readonly(), z.string().max(8192)]),
  )
  .readonly();
export type Crs = z.infer<typeof crs>;

/**
 * Where a terrain lies on the Earth: the map coordinates of the centres of three corner samples.
 * They do not depend on the number of samples, so resampling keeps them as they are.
 */
export const geoSchema = z
  .strictObject({ northWest: coordinates, northEast: coordinates, southWest: coordinates, crs: crs.optional() })
  .readonly();
export type Geo = z.infer<typeof geoSchema>;

export type Coordinates = Geo['northWest'];

/** The change in map coordinates from one column to the next, and from one row to the next. */
export function geoSteps(geo: Geo, { width, height }: Size): [across: Coordinates, down: Coordinates] {
  const [x, y] = geo.northWest;
  const step = (end: Coordinates, samples: number): Coordinates => [
    (end[0] - x) / (samples - 1),
    (end[1] - y) / (samples - 1),
  ];
  return [step(geo.northEast, width), step(geo.southWest, height)];
}

/** The geo of `size` samples whose first has its centre at `northWest`. */
export function geoFromSteps(northWest: Coordinates, across: Coordinates, down: Coordinates, size: Size): Geo {
  const [x, y] = northWest;
  const end = (step: Coordinates, samples: number): Coordinates => [
    x + step[0] * (samples - 1),
    y + step[1] * (samples - 1),
  ];
  return { northWest, northEast: end(across, size.width), southWest: end(down, size.height) };
}

/**
 * The geo of `rect`, given in the samples of a grid of `size`, with one sample for every `step` of the grid's.
 * `rect` may start between samples or reach past the edges.
 */
export function geoOfRect(geo: Geo | undefined, size: Size, rect: Rect, step = 1): Geo | undefined {
  if (!geo) return undefined;
  const [across, down] = geoSteps(geo, size);
  const start = (axis: number): number => geo.northWest[axis] + rect.column * across[axis] + rect.row * down[axis];
  const scaled = ([x, y]: Coordinates): Coordinates => [x * step, y * step];
  return { ...geo, ...geoFromSteps([start(0), start(1)], scaled(across), scaled(down), rect) };
}
