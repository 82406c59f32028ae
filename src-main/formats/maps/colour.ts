import type { Rect } from '../../../src-core/field/rect';
import { coloursUnder } from '../../../src-core/materials/colours';
import { coverOf } from '../../../src-core/materials/cover';
import type { Chunks, Source } from '../format';
import { bytePng } from '../png/write';
import type { Task } from '../task';
import { bandedRows } from './bands';

/** An RGB image of the colours that `paint` gives for each band of `rect`. */
export function paintedMap(rect: Rect, paint: (band: Rect) => Uint8Array, task: Task): Chunks {
  const rowOf = bandedRows(rect, paint);
  return bytePng(rect, 3, (row, rgb) => rgb.set(rowOf(row)), task);
}

/** The materials' colours, blended and unlit. */
export function colourMap({ terrain, whole, overview }: Source, rect: Rect, task: Task): Chunks {
  return paintedMap(rect, (band) => coloursUnder(coverOf(terrain, overview), whole, band), task);
}
