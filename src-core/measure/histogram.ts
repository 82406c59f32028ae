import type { Field } from '../field/field';
import { rangeOf, rangeOver, type Range } from '../field/range';
import { tileRect } from '../field/tiles';

/** Bin `i` counts the samples from `(first + i) × binWidth` up to, but not including, the start of the next. */
interface Bins {
  readonly binWidth: number;
  readonly first: number;
  readonly counts: Uint32Array;
}

export interface Histogram extends Bins {
  readonly range: Range;
  readonly mean: number;
}

interface Tally extends Bins {
  readonly sum: number;
}

const MOST_BINS = 64;
const NARROWEST = 2 ** -20;

// Tiles never change, so a stroke has only its own tiles counted again.
const tallies = new WeakMap<Float32Array, Tally>();

/** Widths are powers of two, so each bin of a tile lies wholly inside one bin of any field that holds the tile. */
function emptyBins([min, max]: Range): Bins {
  const binWidth = Math.max(NARROWEST, 2 ** Math.ceil(Math.log2((max - min) / MOST_BINS)));
  const first = Math.floor(min / binWidth);
  return { binWidth, first, counts: new Uint32Array(Math.floor(max / binWidth) - first + 1) };
}

function count(tile: Float32Array, range: Range): Tally {
  const { binWidth, first, counts } = emptyBins(range);
  const perMetre = 1 / binWidth;
  let sum = 0;
  for (let i = 0; i < tile.length; i++) {
    sum += tile[i];
    counts[(Math.floor(tile[i] * perMetre) - first) | 0]++;
  }
  return { binWidth, first, counts, sum };
}

function tallyOf(field: Field, index: number): Tally {
  const rect = tileRect(field, index);
  const tile = field.tiles[index];
  if (!tile) {
    const samples = rect.width * rect.height;
    return { ...emptyBins([field.fill, field.fill]), counts: Uint32Array.of(samples), sum: samples * field.fill };
  }
  if (!tallies.has(tile)) tallies.set(tile, count(tile, rangeOver(field, rect)));
  return tallies.get(tile)!;
}

/** Counts every sample. */
export function histogramOf(field: Field): Histogram {
  const range = rangeOf(field);
  const bins = emptyBins(range);
  let sum = 0;
  for (let index = 0; index < field.tiles.length; index++) {
    const tally = tallyOf(field, index);
    const scale = tally.binWidth / bins.binWidth;
    for (let bin = 0; bin < tally.counts.length; bin++) {
      bins.counts[Math.floor((tally.first + bin) * scale) - bins.first] += tally.counts[bin];
    }
    sum += tally.sum;
  }
  return { ...bins, range, mean: sum / (field.width * field.height) };
}
