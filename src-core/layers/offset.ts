import type { z } from 'zod';
import type { Pair } from '../field/grid';
import { anyMetres, pair } from './params';

/** The `offset` of a pattern that is laid out in metres. */
export function patternOffset(): z.ZodType<Pair> {
  const help = 'Is added to x and z, which slides the pattern west and north.';
  return pair([0, 0], { label: 'Offset', help, ...anyMetres, slider: [-2000, 2000] });
}

export function shiftedOffset<P extends { offset: Pair }>(params: P, [x, z]: Pair): P {
  return { ...params, offset: [params.offset[0] - x, params.offset[1] - z] };
}
