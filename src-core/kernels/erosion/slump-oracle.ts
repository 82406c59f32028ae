import { gainsOf, MOMENTUM, stepOf, type Slump } from './slump';

/**
 * Each round the flux grows with the slope that it leaves, and shrinks in length by what the limit would add. It is
 * steady where the two are equal, and 0 on gentler land. Lengths favour no direction, so heaps are round.
 */
export const slumpOracle: Slump = ({ grid, heights, fluxX, fluxZ }, repose, rounds) => {
  const { width, height } = grid;
  const [cellX, cellZ] = grid.cellSize;
  const { stride, retained } = stepOf(grid, repose);
  const threshold = stride * repose.limit;
  const [aheadX, aheadZ] = [fluxX.slice(), fluxZ.slice()];
  for (let round = 0; round < rounds; round++) {
    const land = gainsOf({ grid, fluxX: aheadX, fluxZ: aheadZ });
    for (let i = 0; i < land.length; i++) land[i] += heights[i];
    for (let row = 0, i = 0; row < height; row++) {
      for (let column = 0; column < width; column++, i++) {
        const x = column < width - 1 ? aheadX[i] + (stride * (land[i + 1] - land[i])) / cellX : 0;
        const z = row < height - 1 ? aheadZ[i] + (stride * (land[i + width] - land[i])) / cellZ : 0;
        const length = Math.sqrt(x * x + z * z);
        const share = length > threshold ? (1 - threshold / length) * retained : 0;
        aheadX[i] = x * share + MOMENTUM * (x * share - fluxX[i]);
        aheadZ[i] = z * share + MOMENTUM * (z * share - fluxZ[i]);
        fluxX[i] = x * share;
        fluxZ[i] = z * share;
      }
    }
  }
};
