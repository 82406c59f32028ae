import { rangeOf, type Range } from '../../../src-core/field/range';
import type { Chunks, Part } from '../format';
import { colourPng } from '../png/write';
import { slopeRows } from '../slopes';
import type { Task } from '../task';

/** Roblox knows a material by its exact colour. */
const COLOURS = { grass: 0x6a7f3f, rock: 0x666c6f, sand: 0x8f7e5f, snow: 0xc3c7da, water: 0x0c545c };

const ROCK_RISE = Math.tan((35 * Math.PI) / 180);

/** `rise` is metres up for each metre along. There is a sea only where the land crosses height 0. */
function materialAt(height: number, rise: number, [min, max]: Range): keyof typeof COLOURS {
  const shore = min < 0 && max > 0 ? 0 : min;
  if (height < shore) return 'water';
  if (rise > ROCK_RISE) return 'rock';
  const share = max > shore ? (height - shore) / (max - shore) : 0.5;
  return share < 0.04 ? 'sand' : share > 0.8 ? 'snow' : 'grass';
}

export function colourMap(part: Part, task: Task): Chunks {
  const range = rangeOf(part.whole.heights);
  const slopesOf = slopeRows(part);
  const paint = (row: number, rgb: Uint8Array): void => {
    const { heights, east, south } = slopesOf(row);
    for (let i = 0; i < heights.length; i++) {
      const colour = COLOURS[materialAt(heights[i], Math.sqrt(east[i] * east[i] + south[i] * south[i]), range)];
      rgb[3 * i] = colour >> 16;
      rgb[3 * i + 1] = colour >> 8;
      rgb[3 * i + 2] = colour;
    }
  };
  return colourPng(part.rect, paint, task);
}
