export function landformSampler(_shape: string, _seed: number): (u: number, v: number) => number {
  return (u, v) => Math.max(0, 1 - Math.hypot(u, v)) ** 2;
}
