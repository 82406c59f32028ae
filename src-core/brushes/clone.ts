import type { Grid, Point } from '../field/grid';
import type { Patch } from '../field/rect';
import type { Brush } from './brush';
import { heightsAway, inSamples } from './sampling';
import { mirrorVector } from './symmetry';

/** From a stroke's start to its source, in whole samples so that the copy is not blurred. */
export function cloneShift(grid: Grid, start: Point, source: Point): Point {
  const [columns, rows] = inSamples(grid, { x: source.x - start.x, z: source.z - start.z }).map(Math.round);
  return { x: columns * grid.cellSize[0], z: rows * grid.cellSize[1] };
}

/** Beyond the terrain's edge there is nothing to copy. */
function skipMissing(grid: Grid, { column, row, width, height, data }: Patch, shift: Point): void {
  const [columns, rows] = inSamples(grid, shift);
  for (let j = 0; j < height; j++) {
    const down = row + j + rows;
    for (let i = 0; i < width; i++) {
      const across = column + i + columns;
      if (across < 0 || down < 0 || across > grid.width - 1 || down > grid.height - 1) data[j * width + i] = 0;
    }
  }
}

/** Copies the land around `source`, as it was before the stroke, to around where the stroke begins. */
export function clone(source: Point): Brush {
  return (canvas, { point }) => {
    const before = canvas.fresh();
    const shift = cloneShift(canvas.grid, point, source);
    return {
      read({ mirror, weights }) {
        const away = mirrorVector(mirror, shift);
        skipMissing(canvas.grid, weights, away);
        return heightsAway(before, weights, away);
      },
      write: canvas.pull,
    };
  };
}
