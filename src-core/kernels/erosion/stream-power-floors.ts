import { lerp, smoothstep } from '../../maths';
import { boxBlur } from '../blur';
import type { RiverBed, Valleys } from './stream-power-bed';

/** Each draw of the ways down gives a ragged floor. Their mean is smooth. */
const DRAWS = 2;
/** The share of a river's cut that the most sediment fills again. */
const FILL = 0.8;
/** The catchment at which half of that is filled, in square valley sizes. */
const HALF_FILL_AREA = 0.3;
/** The slope at the head of a fan, in valley depths per valley size. */
const FAN_SLOPE = 0.7;
/** A fan is at most this steep beside the land that it covers, so it always thins uphill. */
const FAN_THINNING = 0.7;
/** Fill this thick, in valley depths, hides half of the roughness beneath. */
const SMOOTHING_FILL = 0.02;

/**
 * Buries the rivers' beds, and returns how deep the loose material lies. The fill reaches up every way that drains to
 * it, at a slope that is gentle along rivers and steeper up side streams: a flat floor with fans along its sides.
 */
export function floorValleys(bed: RiverBed, valleys: Valleys, salt: () => number): Float32Array {
  const { depth, valleySize, sediment } = valleys;
  const { grid, original, heights, areas } = bed;
  const { order, receivers, runs } = bed.drainage;
  const [alluvium, floors, slopes] = [0, 1, 2].map(() => new Float32Array(heights.length));
  const halfArea = HALF_FILL_AREA * valleySize * valleySize;
  const fanSlope = (FAN_SLOPE * depth) / valleySize;
  for (let draw = 0; draw < DRAWS; draw++) {
    bed.route(salt());
    for (let rank = 0; rank < order.length; rank++) {
      const i = order[rank];
      const size = areas[i] / (areas[i] + halfArea);
      floors[i] = heights[i] + sediment * FILL * size * Math.max(0, original[i] - heights[i]);
      const receiver = receivers[i];
      if (receiver !== i) {
        const drop = Math.max(0, heights[i] - heights[receiver]);
        const rise = Math.min(runs[i] * fanSlope * (1 - size), drop * FAN_THINNING);
        floors[i] = Math.max(floors[i], floors[receiver] + rise);
        slopes[i] += drop / runs[i] / DRAWS;
      }
      alluvium[i] += (floors[i] - heights[i]) / DRAWS;
    }
  }
  for (let i = 0; i < heights.length; i++) {
    heights[i] += alluvium[i];
    // Land that has risen is a silted basin if it is gentle, and a ridge if not.
    const gentleness = 1 - smoothstep(fanSlope, 2 * fanSlope, slopes[i]);
    alluvium[i] = Math.max(alluvium[i], (heights[i] - original[i]) * gentleness);
  }
  const smooth = boxBlur(heights, grid.width, 1.5, 1.5);
  for (let i = 0; i < heights.length; i++) {
    heights[i] = lerp(heights[i], smooth[i], alluvium[i] / (alluvium[i] + SMOOTHING_FILL * depth));
  }
  return alluvium;
}
