import { InvalidArgumentError, Option, type Command } from 'commander';
import { readOptions, type ReadOptions } from '../../src-core/contract/files';
import { MAX_REDUCTION } from '../../src-core/limits';
import { DECIMAL } from '../../src-core/maths';
import { cellSizeFlag, pairFlag, rangeFlag, wholeNumberFlag } from './flags';

export interface ReadFlags extends Omit<ReadOptions, 'flipX' | 'flipZ' | 'guess'> {
  readonly flip?: 'x' | 'z' | 'xz';
}

const { shape } = readOptions;

function parseCrop(text: string): ReadOptions['crop'] {
  const numbers = /^(\d+),(\d+),(\d+)[,x×](\d+)$/i.exec(text.replaceAll(' ', ''))?.slice(1).map(Number);
  const crop = shape.crop.safeParse(numbers).data;
  if (!crop) throw new InvalidArgumentError('Expected a column, a row and a size in samples, such as 100,0,513x513.');
  return crop;
}

function parseHeightScale(text: string): number {
  const scale = DECIMAL.test(text) && shape.heightScale.safeParse(Number(text)).data;
  if (!scale) throw new InvalidArgumentError('Expected a number other than 0, such as 0.3048 for feet.');
  return scale;
}

/** The flags that say how to take the input. */
export function addReadFlags(command: Command): Command {
  const wholeNumbers = 'whole numbers, such as 1025x513';
  return [
    cellSizeFlag(),
    rangeFlag(),
    new Option('--height-scale <N>', "multiply the input's heights, such as 0.3048 for feet").argParser(
      parseHeightScale,
    ),
    new Option('--flip <AXES>', 'swap west and east (x), north and south (z), or both').choices(['x', 'z', 'xz']),
    new Option('--crop <COLUMN,ROW,WxH>', 'read a part, counted in samples from 0 at the north-west').argParser(
      parseCrop,
    ),
    wholeNumberFlag('--reduce <N>', 'make one sample of the mean of each N × N of the input', 1, MAX_REDUCTION),
    new Option('--deterrace', 'turn the steps of an 8-bit input back into slopes'),
    new Option('--encoding <NAME>', "how the input's colours hold heights").choices(shape.encoding.unwrap().options),
    pairFlag('--raw-size <WxH>', 'samples in a RAW input; square if left out', /[x×]/i, shape.rawSize, wholeNumbers),
    new Option('--byte-order <ORDER>', 'for whichever side is RAW; little if left out').choices(['little', 'big']),
    new Option('--signed', 'a 16-bit RAW input holds signed metres, not unsigned levels'),
    new Option('--salvage', 'read what is sound in a damaged project'),
  ].reduce((withFlags, flag) => withFlags.addOption(flag), command);
}

/** Every other flag has the name of its option. */
export function readOptionsOf({ flip, ...flags }: ReadFlags): ReadOptions {
  return { ...flags, flipX: flip?.includes('x'), flipZ: flip?.includes('z') };
}
