import { stat } from 'node:fs/promises';
import { writeFormats, type WriteFormat, type WriteOptions } from '../../src-core/contract/files';
import { heightmap } from '../../src-core/layers/heightmap';
import { tidy } from '../../src-core/maths';
import { fileError } from '../formats/failure';
import { readTerrain, type Plan } from '../formats/read';
import { formatOf, listExtensions } from '../formats/types';
import { writeTerrain } from '../formats/write';
import { readWarnings, type InfoFlags } from './info';
import { warn, withTask, type Host } from './terminal';

export interface ConvertFlags extends InfoFlags {
  readonly size?: WriteOptions['size'];
  readonly bits?: '8' | '16';
  readonly format?: WriteFormat | 'png';
  readonly workers?: number;
}

function outputFormat(path: string, { format: named, bits }: ConvertFlags): WriteFormat {
  const format = named === 'png' ? 'png16' : (named ?? formatOf(path, writeFormats));
  if (!format) {
    const known = `It writes ${listExtensions(writeFormats)}. For another name, give --format`;
    throw fileError('write', path, `Knoll does not write this type of file. ${known}`);
  }
  if (!bits) return format;
  if (format !== 'png16' && format !== 'png8') throw fileError('write', path, '--bits is only for PNG. Leave it out');
  if (named === format && format !== `png${bits}`) {
    throw fileError('write', path, `--bits ${bits} contradicts --format ${format}. Leave one out`);
  }
  return `png${bits}`;
}

/** Compares the files themselves, so that links and letter case cannot hide a match. */
async function isSameFile(...paths: [string, string]): Promise<boolean> {
  const [a, b] = await Promise.all(paths.map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}

export async function convert(
  input: string,
  output: string,
  flags: ConvertFlags,
  base: Host,
  edit?: Plan['edit'],
): Promise<void> {
  const { range, cellSize, size } = flags;
  const host = { ...base, threads: base.threads && { ...base.threads, count: flags.workers } };
  const format = outputFormat(output, flags);
  const { terrain, report } = await withTask('Reading', host, (task) =>
    readTerrain(input, { range, cellSize }, task, { edit, size }),
  );
  // A recipe and a matrix are both .json, so this slip is easy to make.
  const keepsLayers = format === 'knoll' || (format === 'recipe' && !report.isProject);
  if (!keepsLayers && terrain.layers.some(({ kind }) => kind !== heightmap.kind) && (await isSameFile(input, output))) {
    throw fileError('write', output, 'it is also the input, and its layers would be lost. Choose another name');
  }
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
