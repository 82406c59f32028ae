import type { Grid } from '../../src-core/field/grid';
import type { Surface } from '../../src-core/field/surface';
import type { Encoder } from './format';
import { lossless, readRow } from './rows';
import type { Task } from './task';
import { MAX_FLOAT_BYTES, TextBuffer } from './text-buffer';

const NORMAL_DECIMALS = 4;
/** Two face lines, which are longer than any other record. */
const MAX_BYTES_PER_COLUMN = 8 * MAX_FLOAT_BYTES;
const [SPACE, SLASH, NEWLINE, FACE] = Buffer.from(' /\nf');

/** Pieces of text that many lines repeat: formatted once, then copied. */
class Pieces {
  private readonly text = new TextBuffer(0);
  private readonly starts: Uint32Array;

  constructor(private readonly count: number) {
    this.starts = new Uint32Array(count + 1);
  }

  fill(write: (text: TextBuffer, index: number) => void): this {
    this.text.length = 0;
    for (let index = 0; index < this.count; index++) {
      write(this.text, index);
      this.starts[index + 1] = this.text.length;
    }
    return this;
  }

  copy(index: number, to: TextBuffer): void {
    to.copy(this.text, this.starts[index], this.starts[index + 1]);
  }
}

function numberPieces(count: number, before: string, value: (index: number) => number, after: string): Pieces {
  return new Pieces(count).fill((text, index) => {
    text.text(before);
    text.float(Math.fround(value(index)));
    text.text(after);
  });
}

type RowWriter = (row: number) => void;

function positions(out: TextBuffer, { grid, heights }: Surface): RowWriter {
  const east = numberPieces(grid.width, 'v ', (column) => column * grid.cellSize[0], ' ');
  const south = numberPieces(grid.height, ' ', (row) => row * grid.cellSize[1], '\n');
  const values = new Float32Array(grid.width);
  return (row) => {
    readRow(heights, row, values);
    for (let column = 0; column < values.length; column++) {
      east.copy(column, out);
      out.float(values[column]);
      south.copy(row, out);
    }
  };
}

/** V rises to the north, so an image with north at its top lies the right way up. */
function textureCoordinates(out: TextBuffer, { width, height }: Grid): RowWriter {
  const u = numberPieces(width, 'vt ', (column) => column / (width - 1), ' ');
  const v = numberPieces(height, '', (row) => 1 - row / (height - 1), '\n');
  return (row) => {
    for (let column = 0; column < width; column++) {
      u.copy(column, out);
      v.copy(row, out);
    }
  };
}

function normals(out: TextBuffer, { grid, heights }: Surface): RowWriter {
  const { width, height } = grid;
  const [cellX, cellZ] = grid.cellSize;
  const [above, here, below] = Array.from({ length: 3 }, () => new Float32Array(width));
  const one = 10 ** NORMAL_DECIMALS;
  const components = new Pieces(2 * one + 1).fill((text, index) => {
    text.byte(SPACE);
    text.fixed(index - one, NORMAL_DECIMALS);
  });
  const component = (scaled: number): void => components.copy((scaled + one + 0.5) | 0, out);
  return (row) => {
    const [north, south] = [Math.max(row - 1, 0), Math.min(row + 1, height - 1)];
    readRow(heights, north, above);
    readRow(heights, row, here);
    readRow(heights, south, below);
    for (let column = 0; column < width; column++) {
      const west = Math.max(column - 1, 0);
      const east = Math.min(column + 1, width - 1);
      const x = (here[west] - here[east]) / ((east - west) * cellX);
      const z = (above[column] - below[column]) / ((south - north) * cellZ);
      const scale = one / Math.sqrt(x * x + 1 + z * z);
      out.text('vn');
      component(x * scale);
      component(scale);
      component(z * scale);
      out.byte(NEWLINE);
    }
  };
}

/** Two triangles a cell, counter-clockwise from above, that share its diagonal from north-east to south-west. */
function faces(out: TextBuffer, { width }: Grid): RowWriter {
  const cornersOf = (row: number, pieces: Pieces): Pieces =>
    pieces.fill((text, column) => {
      text.byte(SPACE);
      const start = text.length;
      text.fixed(row * width + column + 1, 0);
      const end = text.length;
      for (let copies = 0; copies < 2; copies++) {
        text.byte(SLASH);
        text.copy(text, start, end);
      }
    });
  let [north, south] = [new Pieces(width), cornersOf(0, new Pieces(width))];
  return (row) => {
    if (row === 0) return;
    [north, south] = [south, cornersOf(row, north)];
    for (let west = 0; west < width - 1; west++) {
      out.byte(FACE);
      north.copy(west, out);
      south.copy(west, out);
      north.copy(west + 1, out);
      out.byte(NEWLINE);
      out.byte(FACE);
      north.copy(west + 1, out);
      south.copy(west, out);
      south.copy(west + 1, out);
      out.byte(NEWLINE);
    }
  };
}

function* objChunks(surface: Surface, name: string, task: Task): Generator<Uint8Array> {
  const { grid } = surface;
  // A space ends a name, # starts a comment and a backslash joins lines.
  const objectName = name.replace(/[^\p{L}\p{N}._-]+/gu, '_') || 'terrain';
  yield Buffer.from(`# Knoll terrain, ${grid.width} x ${grid.height} samples. Metres, Y up, north is -Z.\n`);
  yield Buffer.from(`o ${objectName}\ns 1\n`);
  const out = new TextBuffer(grid.width * MAX_BYTES_PER_COLUMN);
  const sections = [positions(out, surface), textureCoordinates(out, grid), normals(out, surface), faces(out, grid)];
  for (const [section, writeRow] of sections.entries()) {
    for (let row = 0; row < grid.height; row++) {
      writeRow(row);
      if (!out.isFull) continue;
      yield out.take();
      task.onProgress?.((section + row / grid.height) / sections.length);
    }
  }
  yield out.take();
}

export const encodeObj: Encoder = (surface, { name }, task) =>
  lossless(surface.heights, objChunks(surface, name, task));
