import type { ReadOptions, ReadReport } from '../../src-core/contract/files';
import { layerWarnings } from '../../src-core/document/terrain';
import { extentOf } from '../../src-core/field/grid';
import { rangeOf } from '../../src-core/field/range';
import { tidy } from '../../src-core/maths';
import { evaluate } from '../formats/evaluate';
import { fileError } from '../formats/failure';
import { readTerrain } from '../formats/read';
import { floatText } from '../formats/text-buffer';
import { warn, withTask, type Host } from './terminal';

export interface InfoFlags extends ReadOptions {
  readonly json?: boolean;
}

export function readWarnings({ warnings, range, guessedRange }: ReadReport): string[] {
  if (!range || !guessedRange) return [...warnings];
  return [
    ...warnings,
    `The image states no heights, so black to white is ${range.join(' to ')} m. Set it with --range.`,
  ];
}

export async function info(path: string, { json, range, cellSize }: InfoFlags, host: Host): Promise<void> {
  const { terrain, report } = await withTask('Reading', host, (task) => readTerrain(path, { range, cellSize }, task));
  const { grid, heights } = await withTask('Evaluating', host, (task) =>
    evaluate(terrain, task).catch((error: unknown) => {
      task.signal?.throwIfAborted();
      throw fileError('read', path, error);
    }),
  );
  warn(host, [...readWarnings(report), ...layerWarnings(terrain)]);
  const { width, height } = grid;
  const [min, max] = rangeOf(heights).map((value) => Number(floatText(value)));
  const metres = (pair: readonly number[]): string => `${pair.map((value) => tidy(value)).join(' × ')} m`;
  const lines = json
    ? [JSON.stringify({ width, height, cellSize: grid.cellSize, min, max, voids: report.voids })]
    : [
        `Size       ${width} × ${height} samples`,
        `Cell size  ${metres(grid.cellSize)}`,
        `Extent     ${metres(extentOf(grid))}`,
        `Heights    ${min} to ${max} m`,
        `Voids      ${report.voids}`,
      ];
  host.stdout.write(`${lines.join('\n')}\n`);
}
