import { readPatch, type Field } from '../field/field';
import { spanOf } from '../field/grid';
import { grow, offsetIn, type Rect } from '../field/rect';
import { samplePatch, stretch } from '../field/resample';
import type { Surface } from '../field/surface';
import { clamp, smoothstep } from '../maths';
import type { Coat, Cover } from './cover';
import { grainPixels, sampleImage } from './grain';

// The viewport's ground.glsl does the same for each pixel. Change both together.

/** One sample of the land, as materials see it. */
export interface Site {
  x: number;
  z: number;
  /** Height, slope, curvature and flow: what the rules test. */
  readonly traits: Float64Array;
  readonly normal: Float64Array;
  /** Four noises around 0, at the scale of hillsides and of boulders. */
  readonly broad: Float64Array;
  readonly fine: Float64Array;
  /** Each material's share. */
  readonly weights: Float64Array;
}

/** Reads the grain on the three planes of the axes, so that no face has it stretched. */
export function sampleOnPlanes(
  image: Uint8ClampedArray,
  { x, z, traits, normal }: Site,
  size: number,
  out: Float64Array,
  centre = 0,
): void {
  const y = traits[0];
  let total = 0;
  out.fill(0);
  for (let axis = 0; axis < 3; axis++) {
    const share = Math.max(0, normal[axis] ** 2 - 0.3);
    if (share === 0) continue;
    sampleImage(image, (axis === 0 ? z : x) / size, (axis === 1 ? z : -y) / size, onePlane, centre);
    for (let channel = 0; channel < 4; channel++) out[channel] += share * onePlane[channel];
    total += share;
  }
  for (let channel = 0; channel < 4; channel++) out[channel] /= total;
}
const onePlane = new Float64Array(4);

function ruleShare({ low, high, fade, drift, coverage }: Coat, traits: Float64Array, ragged: Float64Array): number {
  let share = coverage;
  for (let rule = 0; rule < 4 && share > 0; rule++) {
    const shift = ragged[rule] + (rule === 0 ? drift * traits[2] : 0);
    const aboveLow = traits[rule] * low.gains[rule] + low.biases[rule] + shift;
    const belowHigh = traits[rule] * high.gains[rule] + high.biases[rule] - shift;
    share *= smoothstep(-fade, fade, Math.min(aboveLow, belowHigh));
  }
  return share;
}

/** Calls `visit` for each sample of `rect`, row by row. The site is reused. */
export function visitSites(
  { coats, curvature, flow }: Cover,
  { grid, heights }: Surface,
  rect: Rect,
  visit: (site: Site, index: number) => void,
): void {
  const over = (field: Field | undefined): Float32Array | undefined =>
    field && samplePatch(field, stretch(field, grid), rect);
  const [curvatures, flows] = [over(curvature)!, over(flow)];
  const paints = coats.map(({ material }) => over(material.fields.paint));
  const around = readPatch(heights, grow(rect, 1, 1, grid));
  const heightAt = (column: number, row: number): number => around.data[offsetIn(around, column, row)];
  const [cellX, cellZ] = grid.cellSize;
  const span = spanOf(grid);
  const grain = grainPixels();
  const [traits, normal, broad, fine, ragged] = Array.from({ length: 5 }, () => new Float64Array(4));
  const weights = new Float64Array(coats.length);
  const site: Site = { x: 0, z: 0, traits, normal, broad, fine, weights };

  const survey = (column: number, row: number, index: number): void => {
    const [west, east] = [Math.max(column - 1, 0), Math.min(column + 1, grid.width - 1)];
    const [north, south] = [Math.max(row - 1, 0), Math.min(row + 1, grid.height - 1)];
    const riseX = (heightAt(east, row) - heightAt(west, row)) / ((east - west) * cellX);
    const riseZ = (heightAt(column, south) - heightAt(column, north)) / ((south - north) * cellZ);
    normal[1] = 1 / Math.sqrt(1 + riseX * riseX + riseZ * riseZ);
    normal[0] = -riseX * normal[1];
    normal[2] = -riseZ * normal[1];
    site.x = column * cellX;
    site.z = row * cellZ;
    traits[0] = heightAt(column, row);
    traits[1] = (Math.acos(normal[1]) * 180) / Math.PI;
    traits[2] = curvatures[index];
    traits[3] = flows?.[index] ?? 0;
    sampleImage(grain, (0.8 * site.x + 0.6 * site.z) / span, (0.8 * site.z - 0.6 * site.x) / span, broad, 0.5);
    sampleOnPlanes(grain, site, span / 6.3, fine, 0.5);
    ragged[0] = 2.6 * broad[1] + 2.2 * fine[2];
    ragged[1] = 1.2 * broad[2] + 2.4 * fine[1] + 1.5 * fine[3];
    ragged[2] = ragged[3] = 2.5 * fine[2];
  };

  const weigh = (index: number): void => {
    let paint = 0;
    for (const values of paints) paint += values?.[index] ?? 0;
    const painted = clamp(paint + 3 * paint * Math.max(0, 1 - paint) * (fine[2] + fine[3]), 0, 1);
    let left = 1 - painted;
    for (let i = coats.length - 1; i >= 0; i--) {
      const laid = left * ruleShare(coats[i], traits, ragged);
      left -= laid;
      weights[i] = laid + (painted > 0 ? ((paints[i]?.[index] ?? 0) * painted) / paint : 0);
    }
  };

  for (let row = rect.row, index = 0; row < rect.row + rect.height; row++) {
    for (let column = rect.column; column < rect.column + rect.width; column++, index++) {
      survey(column, row, index);
      weigh(index);
      visit(site, index);
    }
  }
}
