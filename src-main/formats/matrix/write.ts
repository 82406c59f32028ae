import type { Field } from '../../../src-core/field/field';
import type { Encoder } from '../format';
import { lossless, readRow } from '../rows';
import type { Task } from '../task';
import { MAX_FLOAT_BYTES, TextBuffer } from '../text-buffer';

interface Layout {
  readonly head?: string;
  readonly rowStart?: string;
  readonly separator: string;
  readonly rowEnd?: string;
  readonly betweenRows: string;
  readonly tail: string;
  /** Follows each number. Before it, an integer gains ".0". */
  readonly suffix?: string;
}

function writeRow(
  out: TextBuffer,
  values: Float32Array,
  { rowStart = '', separator, rowEnd = '', suffix }: Layout,
): void {
  out.text(rowStart);
  for (let column = 0; column < values.length; column++) {
    if (column > 0) out.text(separator);
    const isInteger = out.float(values[column]);
    if (!suffix) continue;
    if (isInteger) out.text('.0');
    out.text(suffix);
  }
  out.text(rowEnd);
}

export function* matrixChunks(heights: Field, layout: Layout, task: Task): Generator<Uint8Array> {
  if (layout.head) yield Buffer.from(layout.head);
  const out = new TextBuffer((heights.width + 1) * MAX_FLOAT_BYTES);
  const values = new Float32Array(heights.width);
  for (let row = 0; row < heights.height; row++) {
    writeRow(out, readRow(heights, row, values), layout);
    out.text(row < heights.height - 1 ? layout.betweenRows : layout.tail);
    if (!out.isFull) continue;
    yield out.take();
    task.onProgress?.(row / heights.height);
  }
  yield out.take();
}

function matrixEncoder(layoutFor: (...args: Parameters<Encoder>) => Layout): Encoder {
  return (surface, options, task) =>
    lossless(surface.heights, matrixChunks(surface.heights, layoutFor(surface, options, task), task));
}

/** A name that is valid in source code, and no keyword, whatever the file is called. */
function identifier(name: string): string {
  const stem = name.replace(/[^a-z\d]+/gi, '_').replace(/^_|_$/g, '');
  return [/^[a-z]/i.test(stem) ? '' : 'terrain', stem, 'heights'].filter(Boolean).join('_');
}

export const encodeCsv = matrixEncoder(() => ({ separator: ',', betweenRows: '\n', tail: '\n' }));

export const encodeTsv = matrixEncoder(() => ({ separator: '\t', betweenRows: '\n', tail: '\n' }));

export const encodeJson = matrixEncoder(() => ({
  head: '[\n',
  rowStart: '[',
  separator: ',',
  rowEnd: ']',
  betweenRows: ',\n',
  tail: '\n]\n',
}));

export const encodeC = matrixEncoder(({ grid: { width, height, cellSize } }, { name }) => ({
  head:
    `/* Heights in metres, as [row][column], from the north-west. Cell size: ${cellSize[0]} x ${cellSize[1]} m */\n` +
    `static const float ${identifier(name)}[${height}][${width}] = {\n`,
  rowStart: '  {',
  separator: ', ',
  rowEnd: '}',
  betweenRows: ',\n',
  tail: '\n};\n',
  suffix: 'f',
}));

/** A module, for `require`. */
export const encodeLua = matrixEncoder(({ grid: { cellSize } }, { name }) => ({
  head:
    `-- Heights in metres, as [row][column], from the north-west. Cell size: ${cellSize[0]} x ${cellSize[1]} m\n` +
    `local ${identifier(name)} = {\n`,
  rowStart: '  {',
  separator: ', ',
  rowEnd: '}',
  betweenRows: ',\n',
  tail: `\n}\nreturn ${identifier(name)}\n`,
}));
