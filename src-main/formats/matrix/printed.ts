import { KnollError } from '../../../src-core/errors';
import type { Raster } from '../format';
import { parseCell } from './dialect';
import { checkCount, linesOf, notANumber, ragged, rowsToRaster } from './text';

const R_COLUMNS = /^[ \t]*\[,\d+\]/m;
const R_ROWS = /^[ \t]*\[1,\] /m;
const MATLAB_COLUMNS = /^[ \t]*Columns? \d+(?: (?:through|and|to) \d+)?:?[ \t]*$/m;
/** MATLAB prints one factor above numbers that are large or small. */
const FACTOR = /^[ \t]*(\d\.\d+e[-+]\d+) \*[ \t]*$/m;
/** pandas marks the heading of each block but the last. */
const PANDAS_WRAP = /^ +\S.* \\[ \t]*$/m;
const R_FRAME_HEADING = /^ +(?:[VX]\d+ *)+$/m;
const CUT_SHORT = /reached (?:getOption|'max')/;
const CHATTER = /^\s*(?:>|In \[|\[\d+ rows x|\w+ =|\d+[x×]\d+ |$)/;

/** Whether this is a matrix as a console prints it, which may be wrapped into blocks of columns. */
export function isPrinted(head: string): boolean {
  return [R_COLUMNS, R_ROWS, MATLAB_COLUMNS, FACTOR, PANDAS_WRAP, R_FRAME_HEADING].some((mark) => mark.test(head));
}

/** Joins the blocks side by side. */
export function readPrinted(bytes: Uint8Array, head: string): Raster {
  const hasLabels = !MATLAB_COLUMNS.test(head) && !FACTOR.test(head);
  const rows: { line: number; values: number[] }[] = [];
  let [factor, row, blocks, blockWidth] = [1, 0, 0, 0];
  const endBlock = (line: number): void => {
    if (row < rows.length) throw new KnollError(`rows are missing before line ${line}. Copy the whole matrix`);
    if (row > 0) blocks++;
    row = 0;
  };
  let last = 0;
  for (const { text, number } of linesOf(bytes)) {
    last = number;
    if (CUT_SHORT.test(text)) throw notANumber(number, '...');
    if (CHATTER.test(text)) continue;
    if (FACTOR.test(text)) {
      factor = parseFloat(text);
      continue;
    }
    const cells = text
      .replace(/\\\s*$/, '')
      .trim()
      .split(/\s+/);
    // A heading has no corner, so its first name stands farther in than any row's label.
    const isHeading = hasLabels
      ? /^\s*\[,|^\s+[^\s\d[]|^\s{3}|\\\s*$/.test(text) && !/^\s*\[\d/.test(text)
      : MATLAB_COLUMNS.test(text);
    if (isHeading) {
      endBlock(number);
      blockWidth = hasLabels ? cells.length : 0;
      continue;
    }
    const values = cells.slice(hasLabels ? 1 : 0).map((cell) => {
      const value = parseCell(cell, '.');
      if (value === undefined) throw notANumber(number, cell);
      return value * factor;
    });
    blockWidth ||= values.length;
    if (values.length !== blockWidth) throw ragged(number, values.length, blockWidth);
    if (blocks === 0) checkCount(rows.push({ line: number, values: [] }), 'rows');
    if (row === rows.length)
      throw new KnollError(`line ${number} is a row that the first columns lack. Copy the whole matrix`);
    checkCount(values.length, 'columns');
    checkCount(rows[row++].values.push(...values), 'columns');
  }
  endBlock(last + 1);
  return rowsToRaster(
    rows.map(({ line, values }) => ({ line, values: Float32Array.from(values) })),
    [],
  );
}
