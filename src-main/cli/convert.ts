import { writeFormats, type WriteFormat, type WriteOptions } from '../../src-core/contract/files';
import { tidy } from '../../src-core/maths';
import { fileError } from '../formats/failure';
import { readTerrain } from '../formats/read';
import { formatOf, listExtensions } from '../formats/types';
import { writeTerrain } from '../formats/write';
import { readWarnings, type InfoFlags } from './info';
import { warn, withTask, type Host } from './terminal';

export interface ConvertFlags extends InfoFlags {
  readonly size?: WriteOptions['size'];
  readonly bits?: '8' | '16';
}

function outputFormat(path: string, bits: ConvertFlags['bits']): WriteFormat {
  const format = formatOf(path, writeFormats);
  if (!format) {
    throw fileError('write', path, `Knoll does not write this type of file. It writes ${listExtensions(writeFormats)}`);
  }
  if (bits && format !== 'png16') throw fileError('write', path, '--bits is only for PNG. Leave it out');
  return bits === '8' ? 'png8' : format;
}

export async function convert(input: string, output: string, flags: ConvertFlags, host: Host): Promise<void> {
  const { range, cellSize, size } = flags;
  const format = outputFormat(output, flags.bits);
  const { terrain, report } = await withTask('Reading', host, (task) => readTerrain(input, { range, cellSize }, task));
  const written = await withTask('Writing', host, (task) =>
    writeTerrain(output, terrain, { format, range, size }, task),
  );

  const writesImage = format === 'png16' || format === 'png8';
  const unused = range && !report.range && !writesImage ? ['--range was not used: neither file is an image.'] : [];
  warn(host, [...readWarnings(report), ...written.warnings, ...unused]);
  const { files, maxError } = written;
  if (flags.json) host.stdout.write(`${JSON.stringify({ files, range: written.range, maxError })}\n`);
  else if (writesImage) {
    const [black, white] = written.range!.map((metres) => tidy(metres));
    host.stdout.write(`Wrote ${output}: black is ${black} m, white ${white} m, largest error ${tidy(maxError, 2)} m\n`);
  } else host.stdout.write(`Wrote ${output}\n`);
}
