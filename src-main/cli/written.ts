import { writeFormats, type WriteFormat, type WriteReport } from '../../src-core/contract/files';
import { tidy } from '../../src-core/maths';

const MOST_NAMES = 4;

/** What the command prints after an export. */
export function describeWritten(report: WriteReport, format: WriteFormat): string {
  const { files, range, maxError, triangles, readBack, settings = [], advice } = report;
  const names = files.length > MOST_NAMES ? `${files.length} files, ${files[0]} to ${files.at(-1)}` : files.join(', ');
  const isImage = writeFormats[format].kind === 'levels';
  const facts = [
    isImage && range && `black is ${tidy(range[0])} m, white ${tidy(range[1])} m`,
    triangles && `${triangles} triangles`,
    (isImage || readBack || maxError > 0) && `largest error ${tidy(maxError, 2)} m${readBack ? ' when read back' : ''}`,
  ].filter(Boolean);
  const column = Math.max(...settings.map(({ label }) => label.length));
  return [
    facts.length > 0 ? `Wrote ${names}: ${facts.join(', ')}` : `Wrote ${names}`,
    ...settings.map(({ label, value, unit = '' }) => `  ${label.padEnd(column)}  ${value} ${unit}`.trimEnd()),
    ...(advice ? [advice] : []),
    '',
  ].join('\n');
}
