import { changedTiles } from '../field/changes';
import { FieldDraft } from '../field/draft';
import { emptyField, readPatch, valueAt, type Field } from '../field/field';
import { gridWithin, sameGrid, sameSize, type Grid } from '../field/grid';
import { boundsOf, copyOverlap, grow, newPatch, wholeRect, type Patch, type Rect } from '../field/rect';
import { sourceRect, stretch } from '../field/resample';
import { bilinear, type Surface } from '../field/surface';
import { tileRect } from '../field/tiles';

/** Curvature describes landforms, so it is measured on no finer a grid than this. */
export const CURVATURE_SIDE = 513;
/** The bend, as a change of slope, that counts as half way to the sharpest. */
const HALF_BEND = 0.16;

interface Measured {
  readonly heights: Field;
  readonly grid: Grid;
  /** The heights on `grid`. */
  readonly land: Patch;
  readonly curvature: Field;
}

/** A stroke changes little from one frame to the next, so each measurement starts from the last. */
let last: Measured | undefined;

function heightsOn(grid: Grid, heights: Field, rect: Rect): Patch {
  if (sameSize(grid, heights)) return readPatch(heights, rect);
  const read = (column: number, row: number): number => valueAt(heights, column, row);
  const patch = newPatch(rect);
  for (let row = rect.row, i = 0; row < rect.row + rect.height; row++) {
    const down = (row * (heights.height - 1)) / (grid.height - 1);
    for (let column = rect.column; column < rect.column + rect.width; column++) {
      patch.data[i++] = bilinear(read, (column * (heights.width - 1)) / (grid.width - 1), down);
    }
  }
  return patch;
}

/** Adds how far the land lies beneath the samples `reach` away, as a slope. */
function addBend(bends: Patch, heights: Float32Array, { width, height, cellSize }: Grid, reach: number): void {
  const [perX, perZ] = cellSize.map((cell) => 0.25 / (reach * cell));
  const { data, column: west } = bends;
  const east = west + bends.width;
  for (let row = bends.row, at = 0; row < bends.row + bends.height; row++) {
    // Near an edge the samples close in from both sides, or every slope there would look hollow or proud.
    const down = Math.min(reach, row, height - 1 - row) * width;
    for (let column = west, i = row * width + west; column < east; column++, i++) {
      const across = Math.min(reach, column, width - 1 - column);
      const twice = 2 * heights[i];
      data[at++] +=
        (heights[i - across] + heights[i + across] - twice) * perX +
        (heights[i - down] + heights[i + down] - twice) * perZ;
    }
  }
}

/** Measures again around `changed`, which is a part of the grid. */
function remeasure({ grid, land, curvature }: Measured, heights: Field, changed: Rect): Measured {
  copyOverlap(heightsOn(grid, heights, changed), land);
  const reaches = [256, 72].map((parts) => Math.ceil((Math.max(grid.width, grid.height) - 1) / parts));
  const bends = newPatch(grow(changed, reaches[1], reaches[1], grid));
  for (const reach of reaches) addBend(bends, land.data, grid, reach);
  const { data } = bends;
  for (let i = 0; i < data.length; i++) data[i] /= Math.abs(data[i]) + HALF_BEND;
  const draft = new FieldDraft(curvature);
  draft.write(bends);
  return { heights, grid, land, curvature: draft.snapshot() };
}

/** From -1 on sharp ridges to 1 in gullies. Its size follows the terrain's own grid, whatever the surface's. */
export function curvatureOf({ heights }: Surface, terrainGrid: Grid): Field {
  const grid = gridWithin(terrainGrid, CURVATURE_SIDE);
  const tiles = last && sameGrid(last.grid, grid) && changedTiles(last.heights, heights);
  if (!last || !tiles) {
    const whole = wholeRect(grid);
    last = remeasure({ heights, grid, land: newPatch(whole), curvature: emptyField(grid) }, heights, whole);
  } else if (tiles.length > 0) {
    const changed = grow(boundsOf(tiles.map((tile) => tileRect(heights, tile))), 1, 1, heights);
    last = remeasure(last, heights, sourceRect(grid, stretch(grid, heights), changed));
  }
  return last.curvature;
}
