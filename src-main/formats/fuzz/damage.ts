import { crc32 } from 'node:zlib';
import fc from 'fast-check';

const NUMBERS = [
  0,
  1,
  2,
  3,
  4,
  7,
  8,
  16,
  32,
  127,
  128,
  255,
  256,
  32_767,
  65_535,
  70_000,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32 - 1,
];
const FLOATS = [NaN, Infinity, -Infinity, 0, -1, 1e-320, 1e300];
const WORDS = [
  ...'0 -1 2.5 1e39 1e999 -1e999 1e-320 99999999999 1:99999999 nan inf null 0x 1,5 - . e'.split(' '),
  ...'[ ] { } ( ) [[ ]] , ; : | " \' # /* -- % \\ ... = / c( v f é ５'.split(' '),
  '',
  ' ',
  '\t',
  '\n',
  '\r',
  '\0',
  '\uFEFF',
  '{"a":',
  '"layers":',
];

// Most of what steers a parser is near one end of a file.
const place = fc.noBias(fc.oneof(fc.nat(300), fc.nat(300), fc.integer({ min: -200, max: -1 }), fc.nat()));
const bytesOf = (write: (bytes: Buffer) => number): number[] => {
  const bytes = Buffer.alloc(8);
  return Array.from(bytes.subarray(0, write(bytes)));
};
const whole = fc.tuple(fc.constantFrom(...NUMBERS), fc.constantFrom(1, 2, 4), fc.constantFrom('LE', 'BE'));
const pattern = fc.oneof(
  whole.map(([value, size, order]) => bytesOf((bytes) => bytes[`writeUInt${order}`](value % 256 ** size, 0, size))),
  fc.constantFrom(...FLOATS).map((value) => bytesOf((bytes) => bytes.writeDoubleLE(value))),
  fc.array(fc.noBias(fc.nat(255)), { minLength: 1, maxLength: 2 }),
);
const word = fc.constantFrom(...WORDS);

const overwrite = fc.record({ at: place, overwrite: pattern });
const cut = fc.record({ at: place, cut: fc.constantFrom(1, 2, 9, Infinity) });
const repeat = fc.record({ at: place, repeat: fc.integer({ min: 1, max: 12 }), times: fc.constantFrom(2, 40, 9000) });
const insert = fc.record({ at: place, insert: word, times: fc.constantFrom(1, 1, 1, 1, 3, 9000) });
const number = fc.record({ at: place, number: word });

export const binaryDamage = fc.oneof({ weight: 10, arbitrary: overwrite }, cut, repeat, number);
export const textDamage = fc.oneof(number, number, insert, insert, cut, repeat, overwrite);
export type Damage = typeof textDamage extends fc.Arbitrary<infer Value> ? Value : never;

export function damaged(file: Buffer, damage: Damage): Buffer {
  const wrap = (count: number): number => ((damage.at % count) + count) % count || 0;
  const at = wrap(file.length);
  const splice = (start: number, count: number, ...parts: Uint8Array[]): Buffer =>
    Buffer.concat([file.subarray(0, start), ...parts, file.subarray(start + count)]);
  if ('overwrite' in damage) return splice(at, damage.overwrite.length, Buffer.from(damage.overwrite));
  if ('cut' in damage) return splice(at, damage.cut);
  if ('insert' in damage) return splice(at, 0, Buffer.from(damage.insert.repeat(damage.times)));
  if ('repeat' in damage)
    return splice(at, 0, ...Array<Buffer>(damage.times).fill(file.subarray(at, at + damage.repeat)));
  const numbers = [...file.toString('latin1').matchAll(/-?\d[\d.]*/g)];
  const found = numbers.at(wrap(numbers.length));
  return found ? splice(found.index, found[0].length, Buffer.from(damage.number)) : file;
}

/** Mends a PNG's checksums in place, so that its damage gets past them. */
export function withChecksums(png: Buffer): Buffer {
  for (let at = 8; at + 12 <= png.length; at += 12 + png.readUInt32BE(at)) {
    const end = at + 8 + png.readUInt32BE(at);
    if (end + 4 <= png.length) png.writeUInt32BE(crc32(png.subarray(at + 4, end)), end);
  }
  return png;
}
