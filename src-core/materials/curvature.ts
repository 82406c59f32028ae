import { fieldFromArray, fieldToArray, valueAt, type Field } from '../field/field';
import { gridWithin, sameGrid, sameSize, type Grid } from '../field/grid';
import { bilinear, type Surface } from '../field/surface';

/** Curvature describes landforms, so it is measured on no finer a grid than this. */
const MAX_SIDE = 513;
/** The bend, as a change of slope, that counts as half way to the sharpest. */
const HALF_BEND = 0.16;

const known = new WeakMap<Field, { grid: Grid; curvature: Field }>();

function heightsOn({ width, height }: Grid, heights: Field): Float32Array {
  if (sameSize({ width, height }, heights)) return fieldToArray(heights);
  const read = (column: number, row: number): number => valueAt(heights, column, row);
  const values = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    const down = (row * (heights.height - 1)) / (height - 1);
    for (let column = 0; column < width; column++) {
      values[row * width + column] = bilinear(read, (column * (heights.width - 1)) / (width - 1), down);
    }
  }
  return values;
}

/** Adds how far the land lies beneath the samples `reach` away, as a slope. */
function addBend(bends: Float32Array, heights: Float32Array, { width, height, cellSize }: Grid, reach: number): void {
  const [perX, perZ] = cellSize.map((cell) => 0.25 / (reach * cell));
  for (let row = 0; row < height; row++) {
    // Near an edge the samples close in from both sides, or every slope there would look hollow or proud.
    const down = Math.min(reach, row, height - 1 - row) * width;
    for (let column = 0, i = row * width; column < width; column++, i++) {
      const across = Math.min(reach, column, width - 1 - column);
      const twice = 2 * heights[i];
      bends[i] +=
        (heights[i - across] + heights[i + across] - twice) * perX +
        (heights[i - down] + heights[i + down] - twice) * perZ;
    }
  }
}

/** From -1 on sharp ridges to 1 in gullies. Its size follows the terrain's own grid, whatever the surface's. */
export function curvatureOf({ heights }: Surface, terrainGrid: Grid): Field {
  const grid = gridWithin(terrainGrid, MAX_SIDE);
  const cached = known.get(heights);
  if (cached && sameGrid(cached.grid, grid)) return cached.curvature;
  const values = heightsOn(grid, heights);
  const bends = new Float32Array(values.length);
  const side = Math.max(grid.width, grid.height);
  for (const parts of [256, 72]) addBend(bends, values, grid, Math.ceil((side - 1) / parts));
  for (let i = 0; i < bends.length; i++) bends[i] /= Math.abs(bends[i]) + HALF_BEND;
  const curvature = fieldFromArray(grid, bends);
  known.set(heights, { grid, curvature });
  return curvature;
}
