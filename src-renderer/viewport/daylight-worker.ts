import { skylightOn, sunlightOn, type Relief, type Sun } from './daylight';

/** Without a relief, the last one is lit again. */
export interface DaylightJob {
  readonly relief?: Relief;
  readonly sun: Sun;
}

let kept: { relief: Relief; sky: Uint8ClampedArray };

/** Replies with RGBA pixels: sunlight in red, and skylight in green. */
self.onmessage = ({ data: { relief, sun } }: MessageEvent<DaylightJob>): void => {
  if (relief) kept = { relief, sky: skylightOn(relief) };
  const sunlight = sunlightOn(kept.relief, sun);
  const pixels = new Uint8Array(4 * sunlight.length);
  for (let at = 0; at < sunlight.length; at++) {
    pixels[4 * at] = sunlight[at];
    pixels[4 * at + 1] = kept.sky[at];
  }
  self.postMessage(pixels, { transfer: [pixels.buffer] });
};
