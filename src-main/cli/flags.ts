import { InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { readOptions, writeOptions } from '../../src-core/contract/files';
import { MAX_CELL_SIZE, MAX_SAMPLES, MIN_CELL_SIZE, MIN_SAMPLES } from '../../src-core/field/grid';
import { DECIMAL } from '../formats/matrix/text';

/** A flag that takes two numbers, or one that stands for both. */
function pairFlag(flags: string, help: string, between: RegExp, schema: z.ZodType, expected: string): Option {
  return new Option(flags, help).argParser((text) => {
    const numbers = text.split(between).map((part) => (DECIMAL.test(part.trim()) ? Number(part) : NaN));
    const result = schema.safeParse(numbers.length === 1 ? [numbers[0], numbers[0]] : numbers);
    if (!result.success) throw new InvalidArgumentError(`Expected ${expected}.`);
    return result.data;
  });
}

export const sizeFlag = (): Option =>
  pairFlag(
    '--size <WxH>',
    'samples across and down; the extent in metres is kept',
    /[x×]/i,
    writeOptions.shape.size,
    `whole numbers from ${MIN_SAMPLES} to the limit of ${MAX_SAMPLES}, such as 1025x513`,
  );

export const cellSizeFlag = (): Option =>
  pairFlag(
    '--cell-size <M>',
    'metres between the samples of the input, or XxZ for oblong cells',
    /[x×]/i,
    readOptions.shape.cellSize,
    `metres from ${MIN_CELL_SIZE} to ${MAX_CELL_SIZE}, such as 2.5 or 30x20`,
  );

export const rangeFlag = (): Option =>
  pairFlag(
    '--range <MIN:MAX>',
    'metres of black and white, for whichever side is an image',
    /:/,
    readOptions.shape.range.refine((range) => range && range[0] < range[1]),
    'a lower and a higher height in metres, such as -20:400',
  );
