import type { Raster } from '../format';
import type { Task } from '../task';
import { readLiteral } from './literal';
import { readTable } from './table';

const OPENS_ARRAY =
  /^(?![ \t]*(?:#|%|\/\/))(?:.{0,200}(?:[=(]|return|\[\]))?[ \t]*[[{][ \t]*(?:[-+.\d[{]|nan|$|\/[/*]|--)/im;
/** R prints its column numbers in brackets. */
const R_HEADER = /^[ \t]*\[,1\]/m;

/** Reads a matrix from any text: a table, or an array in brackets. */
export function decodeText(bytes: Buffer, task: Task): Promise<Raster> {
  const head = new TextDecoder().decode(bytes.subarray(0, 2 ** 14));
  return (OPENS_ARRAY.test(head) && !R_HEADER.test(head) ? readLiteral : readTable)(bytes, task);
}
