/** Each rises from 0 at the rim to 1 where the fade begins. */
const CURVES = {
  smooth: (t: number): number => t * t * (3 - 2 * t),
  linear: (t: number): number => t,
  dome: (t: number): number => Math.sqrt(t * (2 - t)),
  peak: (t: number): number => t * t,
};

export type FalloffCurve = keyof typeof CURVES;

/** The brush's profile, by distance as a share of its radius. */
export function profileOf(falloff: number, curve: FalloffCurve): (distance: number) => number {
  const fade = CURVES[curve];
  return (distance) => (distance >= 1 ? 0 : distance <= 1 - falloff ? 1 : fade((1 - distance) / falloff));
}
