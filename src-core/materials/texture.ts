import { fieldFromArray, fieldToArray, type Field } from '../field/field';
import { TEXTURE_SIDE } from './material';

/** Stores RGBA pixels. A Float32 holds 24 bits exactly, so a texture is saved and undone like any other field. */
export function textureFromPixels(pixels: Uint8ClampedArray): Field {
  const values = Float32Array.from(
    { length: TEXTURE_SIDE ** 2 },
    (_, i) => (pixels[4 * i] << 16) | (pixels[4 * i + 1] << 8) | pixels[4 * i + 2],
  );
  return fieldFromArray({ width: TEXTURE_SIDE, height: TEXTURE_SIDE }, values);
}

function halved(pixels: Uint8ClampedArray): Uint8ClampedArray {
  const side = Math.sqrt(pixels.length / 4) / 2;
  return new Uint8ClampedArray(4 * side * side).map((_, i) => {
    const pixel = i >> 2;
    const at = 16 * side * Math.floor(pixel / side) + 8 * (pixel % side) + (i & 3);
    return (pixels[at] + pixels[at + 4] + pixels[at + 8 * side] + pixels[at + 8 * side + 4]) / 4;
  });
}

const known = new WeakMap<Field, Uint8ClampedArray[]>();

/** A texture's RGBA pixels, then the same at half the size, and so on down to one pixel. */
export function textureLevels(texture: Field): readonly Uint8ClampedArray[] {
  const cached = known.get(texture);
  if (cached) return cached;
  const values = fieldToArray(texture);
  const pixels = new Uint8ClampedArray(4 * values.length).fill(255);
  for (let i = 0; i < values.length; i++) {
    for (let channel = 0; channel < 3; channel++) pixels[4 * i + channel] = (values[i] >> (16 - 8 * channel)) & 255;
  }
  const levels: Uint8ClampedArray[] = [pixels];
  while (levels.at(-1)!.length > 4) levels.push(halved(levels.at(-1)!));
  known.set(texture, levels);
  return levels;
}

/** Such as #5e6b39. */
export function averageColour(texture: Field): string {
  const [red, green, blue] = textureLevels(texture).at(-1)!;
  return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0')}`;
}
