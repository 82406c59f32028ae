import { KnollError } from '../../../src-core/errors';
import { DECIMAL } from '../../../src-core/maths';
import { quoted, VOID, type Line } from './text';

/** In order of preference. A space stands for any run of white space. */
const SEPARATORS = ['\t', ';', '|', ',', ' '] as const;
export type Separator = (typeof SEPARATORS)[number];
export type DecimalMark = '.' | ',';

const GROUPED = {
  '.': /^[-+]?[1-9]\d{0,2}(?:[,'’\s]\d{3})+(?:\.\d*)?$/,
  ',': /^[-+]?[1-9]\d{0,2}(?:[.'’\s]\d{3})+(?:,\d*)?$/,
};

/** One line's cells, without their quotes or padding. */
export function splitCells(text: string, separator: Separator): string[] {
  // MATLAB ends rows with a semicolon.
  const line = separator === ';' ? text : text.replace(/;\s*$/, '');
  if (!line.includes('"')) {
    return separator === ' ' ? line.trim().split(/\s+/) : line.split(separator).map((cell) => cell.trim());
  }
  const unquote = (cell: string): string =>
    cell
      .trim()
      .replace(/^=?"(.*)"$/, '$1')
      .trim();
  if (separator === ' ') return (line.match(/"[^"]*"|\S+/g) ?? []).map(unquote);
  const cell = new RegExp(`((?: *"(?:[^"]|"")*")?[^${separator}]*)[${separator}]`, 'g');
  return Array.from((line + separator).matchAll(cell), (match) => unquote(match[1]));
}

/** NaN for a void, and undefined for a word. */
export function parseCell(cell: string, mark: DecimalMark): number | undefined {
  if (mark === '.' && DECIMAL.test(cell)) return Number(cell);
  if (cell === '' || VOID.test(cell)) return NaN;
  // Accounts write a negative number as (5) or 5-.
  let plain = cell.normalize('NFKC').replace(/^[−–](.*)|^\((.*)\)$|^(\d.*)-$/, '-$1$2$3');
  if (GROUPED[mark].test(plain)) plain = plain.replace(mark === '.' ? /[,'’\s]/g : /[.'’\s]/g, '');
  else if (mark === ',' && plain.includes('.')) return undefined;
  if (mark === ',') plain = plain.replace(',', '.');
  return DECIMAL.test(plain) ? Number(plain) : undefined;
}

/** The separator that cuts the most numbers out of `lines`, with the fewest scraps. */
export function findSeparator(lines: readonly string[]): Separator {
  const scoreLine = (line: string, separator: Separator): number => {
    const cells = splitCells(line, separator).filter(Boolean);
    // "1,5 200,5" is two numbers, not three of which one is "5 200".
    const isCut = (cell: string): boolean => separator === ',' && /\s/.test(cell) && !line.includes('"');
    const numbers = cells.filter(
      (cell) => !isCut(cell) && (parseCell(cell, '.') ?? parseCell(cell, ',')) !== undefined,
    );
    return cells.length < 2 ? 0 : Math.max(0, numbers.length / cells.length - 0.4);
  };
  const scores = SEPARATORS.map((separator) => lines.reduce((sum, line) => sum + scoreLine(line, separator), 0));
  const best = Math.max(...scores);
  const fits = (separator: Separator, i: number): boolean => scores[i] === best && (best > 0 || separator === ',');
  return SEPARATORS.find(fits)!;
}

/** Looks for the first number that can be read in only one way. */
export function findDecimalMark(lines: Iterable<Line>, separator: Separator): DecimalMark {
  let doubt: { cell: string; line: number } | undefined;
  let hasInteger = false;
  for (const { text, number } of lines) {
    if (!/[.,]/.test(text) && hasInteger) continue;
    if (separator === ',' && !/[."]/.test(text)) continue;
    const cells = splitCells(text, separator).filter(Boolean);
    const readings = cells.map((cell) => [parseCell(cell, '.'), parseCell(cell, ',')]);
    // A title may hold a date or a version.
    if (2 * readings.filter(([point, comma]) => (point ?? comma) !== undefined).length <= cells.length) continue;
    for (const [i, [point, comma]] of readings.entries()) {
      if (Object.is(point, comma)) hasInteger ||= Number.isInteger(point);
      else if (comma === undefined) return '.';
      else if (point === undefined) return ',';
      else doubt ??= { cell: cells[i], line: number };
    }
  }
  if (!doubt) return '.';
  // Semicolons come from places where either mark may group thousands. Elsewhere a point never does.
  const mark = doubt.cell.includes(',') ? ',' : '.';
  if (separator === ';' ? !hasInteger : mark === '.') return mark;
  throw new KnollError(
    `${quoted(doubt.cell)} on line ${doubt.line} is ambiguous: "${mark}" may mark decimals or thousands. ` +
      'Save it with commas between values, a decimal point and no thousands separator',
  );
}
