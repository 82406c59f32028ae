import type { Grid } from '../../field/grid';
import type { Eroded } from '../../layers/simulation';

export function mapsOf(_grid: Grid, before: Float32Array, after: Float32Array): Eroded {
  const share = (sign: number): Float32Array => {
    const amounts = after.map((height, i) => Math.max(0, sign * (height - before[i])));
    const most = amounts.reduce((a, b) => Math.max(a, b), 1e-30);
    return amounts.map((amount) => amount / most);
  };
  return { heights: after, flow: share(-1), sediment: share(1), wear: share(-1) };
}
