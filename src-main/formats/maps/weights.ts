import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { SPLAT_CHANNELS } from '../../../src-core/contract/maps';
import type { Rect } from '../../../src-core/field/rect';
import { coverOf, materialsOf } from '../../../src-core/materials/cover';
import { weightsUnder } from '../../../src-core/materials/weights';
import type { Chunks, Source } from '../format';
import { bytePng } from '../png/write';
import type { Task } from '../task';
import { bandedRows } from './bands';

const WHITE = 255;
const CHANNEL_NAMES = ['red', 'green', 'blue', 'alpha'];

/**
 * Bytes that sum to exactly 255 at each sample. Rounding the running total keeps each within one level of its weight,
 * and a weight of 0 at 0.
 */
export function weightLevels(weights: readonly Float32Array[]): Uint8Array[] {
  const levels = weights.map(({ length }) => new Uint8Array(length));
  for (let i = 0; i < weights[0].length; i++) {
    let total = 0;
    for (const plane of weights) total += plane[i];
    let sum = 0;
    let given = 0;
    for (let material = 0; material < weights.length; material++) {
      sum += weights[material][i];
      const due = Math.round((WHITE * sum) / total);
      levels[material][i] = due - given;
      given = due;
    }
  }
  return levels;
}

/** The weight images of one rectangle. The weights are worked out once, and wait compressed for their files. */
export class WeightMaps {
  private readonly packedByRow = new Map<number, Buffer[]>();

  constructor(
    private readonly source: Source,
    private readonly rect: Rect,
  ) {}

  gray(material: number, task: Task): Chunks {
    const rowOf = this.rows(material);
    return bytePng(this.rect, 1, (row, pixels) => pixels.set(rowOf(row)), task);
  }

  /** Channels that are left over are 0. */
  splat(materials: readonly number[], task: Task): Chunks {
    const channels = materials.map((material) => this.rows(material));
    const paint = (row: number, rgba: Uint8Array): void => {
      for (const [channel, rowOf] of channels.entries()) {
        const levels = rowOf(row);
        for (let i = 0; i < levels.length; i++) rgba[SPLAT_CHANNELS * i + channel] = levels[i];
      }
    };
    return bytePng(this.rect, SPLAT_CHANNELS, paint, task);
  }

  private rows(material: number): (row: number) => Uint8Array {
    return bandedRows(this.rect, (band) => inflateRawSync(this.packed(band)[material]));
  }

  private packed(band: Rect): Buffer[] {
    const { terrain, whole, overview } = this.source;
    const packed =
      this.packedByRow.get(band.row) ??
      weightLevels(weightsUnder(coverOf(terrain, overview), whole, band)).map((levels) =>
        deflateRawSync(levels, { strategy: constants.Z_RLE }),
      );
    this.packedByRow.set(band.row, packed);
    return packed;
  }
}

/** The indices of the materials in each splat map. */
export function splatGroups(count: number): number[][] {
  const all = Array.from({ length: count }, (_, index) => index);
  return all.filter((index) => index % SPLAT_CHANNELS === 0).map((first) => all.slice(first, first + SPLAT_CHANNELS));
}

export function splatLegend({ terrain, overview }: Source): string {
  const materials = materialsOf(terrain, overview);
  const sentences = splatGroups(materials.length).map((group, map, { length }) => {
    const channels = group.map((index, channel) => `${CHANNEL_NAMES[channel]} is ${materials[index].name}`);
    return `In ${length > 1 ? `map ${map + 1}` : 'the map'}, ${channels.join(', ')}.`;
  });
  return sentences.join(' ');
}
