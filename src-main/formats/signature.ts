import { extname } from 'node:path';
import { KnollError } from '../../src-core/errors';

export const HEAD_BYTES = 512;

interface Kind {
  /** Tested on the first bytes in hex. Long enough that headerless heights will not match by chance. */
  readonly start: RegExp;
  readonly name: string;
  readonly extensions?: readonly string[];
  readonly advice?: string;
}

const UNPACK = 'Unpack it, and open the file inside';
const CONVERT = 'Save it as PNG';

const KINDS: readonly Kind[] = [
  { start: /^89504e470d0a/, name: 'a PNG image', extensions: ['png'] },
  { start: /^ffd8ff(?:e[0-9a-f]|db00|fe00)/, name: 'a JPEG image', extensions: ['jpg', 'jpeg'] },
  { start: /^424d.{8}0{8}.{8}(?:0c|28|34|38|6c|7c)000000/, name: 'a BMP image', extensions: ['bmp'] },
  { start: /^(?:49492[ab]00|4d4d002[ab])/, name: 'a TIFF image', extensions: ['tif', 'tiff'] },
  { start: /^762f3101/, name: 'an EXR image', extensions: ['exr'] },
  { start: /^503[25](?:0d)?0a(?:23|(?:3\d)+20(?:3\d)+(?:0d|0a|20))/, name: 'a PGM image', extensions: ['pgm'] },
  { start: /^474946383[79]61/, name: 'a GIF image', advice: CONVERT },
  { start: /^52494646.{8}57454250/, name: 'a WebP image', advice: CONVERT },
  { start: /^255044462d/, name: 'a PDF document', advice: CONVERT },
  {
    start: /^504b0304.{52}.*5b436f6e74656e745f54797065735d/,
    name: 'an Excel or Word document',
    advice: 'Save the sheet as CSV',
  },
  { start: /^504b0304/, name: 'a zip archive', extensions: ['knoll'], advice: UNPACK },
  { start: /^1f8b080[08]/, name: 'a gzip archive', advice: UNPACK },
  { start: /^(?:377abcaf271c|526172211a07)/, name: 'an archive', advice: UNPACK },
];

const WEB_PAGE = /^\s*<(?:!doctype html|html|head|body|\?xml)\b/i;
const LFS_POINTER = /^version \S+git-lfs/;

/** Refuses a file whose first bytes show it to be something other than its name says. */
export function checkSignature(head: Buffer, path: string): void {
  const extension = extname(path).slice(1).toLowerCase();
  const refuse = (name: string, advice: string): never => {
    throw new KnollError(`it is ${name}, not the .${extension} file that its name says. ${advice}`);
  };
  const text = new TextDecoder().decode(head);
  if (WEB_PAGE.test(text)) refuse('a web page (HTML or XML)', 'The download may have failed or needed a login');
  if (LFS_POINTER.test(text)) refuse('a Git LFS pointer', 'Fetch the real one with "git lfs pull"');
  const hex = head.toString('hex');
  const kind = KINDS.find(({ start }) => start.test(hex));
  if (kind && !kind.extensions?.includes(extension)) {
    refuse(kind.name, kind.advice ?? `Rename it to .${kind.extensions?.[0]}`);
  }
}
