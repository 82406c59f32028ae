import { KnollError } from '../../../src-core/errors';
import { checkSize } from '../../../src-core/field/grid';
import { DECIMAL } from '../../../src-core/maths';
import type { Raster } from '../format';
import { checkCount, fromColumns, notANumber, rowsToRaster, VOID } from './text';

/** A call of structure, as dput writes it, or of matrix, rbind, cbind or data.frame. */
export const R_CALL =
  /^[^#\n]{0,80}?\b(structure|matrix|rbind|cbind|data\.frame)\(\s*(?:[\w.`]+\s*=\s*)?(?:c\(|list\(|-?\d+:)/m;

/** It looks behind so that a long word is tried once, and not from each of its characters. */
const VECTOR = /(?<![\w.])(?:([\w.]+|`[^`]*`)\s*=\s*)?(?:\bc\(([^()]*)\)|(-?\d+):(-?\d+))/g;
const NOT_HEIGHTS = /^(?:\.?(?:dim)?names|row\.names|class|\.?dim)$/i;

interface Vector {
  readonly name: string;
  readonly line: number;
  readonly text: string;
}

function vectorsOf(code: string): Vector[] {
  let [line, counted] = [1, 0];
  return Array.from(code.matchAll(VECTOR), ({ 1: name = '', 2: list, 3: from, 4: to, index }) => {
    line += code.slice(counted, index).split('\n').length - 1;
    counted = index;
    return { name, line, text: list ?? `${from}:${to}` };
  });
}

/** Each number is a range of its own. A few characters can stand for millions of values, so nothing is spelled out yet. */
function* rangesOf({ text, line }: Vector): Generator<[from: number, count: number, step: number]> {
  for (const { 0: cell, index } of text.matchAll(/[^\s,]+/g)) {
    const bare = cell.replace(/L$|_(?:real|integer)_$/, '');
    const [from, to] = /^-?\d+:-?\d+$/.test(bare) ? bare.split(':').map(Number) : [];
    if (to !== undefined) yield [from, Math.abs(to - from) + 1 || Infinity, Math.sign(to - from)];
    else if (DECIMAL.test(bare) || VOID.test(bare)) yield [Number(bare), 1, 0];
    else throw notANumber(line + text.slice(0, index).split('\n').length - 1, cell);
  }
}

function lengthOf(vector: Vector): number {
  let length = 0;
  for (const [, count] of rangesOf(vector)) length += count;
  return length;
}

/** Refuses a vector that is longer than a side of a terrain, unless its `length` has been checked. */
function valuesOf(vector: Vector, length?: number): Float32Array {
  if (length === undefined) checkCount((length = lengthOf(vector)), 'values in a row or column');
  const values = new Float32Array(length);
  let at = 0;
  for (const [from, count, step] of rangesOf(vector)) for (let i = 0; i < count; i++) values[at++] = from + i * step;
  return values;
}

/** The rows and columns that a call gives, by name or by position. */
function shapeOf(code: string, vectors: readonly Vector[], count: number): number[] {
  const dim = vectors.find(({ name }) => /^\.?dim$/i.test(name));
  if (dim) return [...valuesOf(dim)];
  const placed = /(?:\)|:\d+)\s*,\s*(\d+)(?:L?\s*,\s*(\d+))?/.exec(code);
  const rows = Number(/\bnrow\s*=\s*(\d+)/.exec(code)?.[1] ?? placed?.[1]);
  const columns = Number(/\bncol\s*=\s*(\d+)/.exec(code)?.[1] ?? placed?.[2]);
  return [rows || count / columns, columns || count / rows];
}

/** Reads a matrix or a data frame in R's own syntax. R fills a matrix column by column unless told otherwise. */
export function readR(text: string): Raster {
  const source = text.replace(/#.*/g, '');
  const { 1: call, index } = R_CALL.exec(source)!;
  const code = source.slice(0, index).replace(/[^\n]/g, '') + source.slice(index);
  if (code.split('(').length !== code.split(')').length) {
    throw new KnollError('a bracket is never closed. The file may be cut short');
  }
  const all = vectorsOf(code);
  const vectors = all.filter(({ name }) => !NOT_HEIGHTS.test(name));
  if (vectors.length === 0) return rowsToRaster([], []);
  checkCount(vectors.length, call === 'rbind' ? 'rows' : 'columns');
  if (call === 'rbind') {
    return rowsToRaster(
      vectors.map((vector) => ({ line: vector.line, values: valuesOf(vector) })),
      [],
    );
  }
  if (call === 'cbind' || code.includes('data.frame')) return fromColumns(vectors.map((vector) => valuesOf(vector)));

  const length = lengthOf(vectors[0]);
  const shape = shapeOf(code, all, length);
  const [height, width] = shape;
  if (shape.length !== 2 || !shape.every(Number.isInteger) || height * width !== length) {
    throw new KnollError(`its ${length} values do not fill the rows and columns that it gives. Correct them`);
  }
  checkSize({ width, height });
  const values = valuesOf(vectors[0], length);
  const byRow = /\bbyrow\s*=\s*T|,\s*T(?:RUE)?\s*[,)]/.test(code);
  const columnAt = (x: number): Float32Array =>
    Float32Array.from({ length: height }, (_, z) => values[byRow ? z * width + x : x * height + z]);
  return fromColumns(Array.from({ length: width }, (_, x) => columnAt(x)));
}
