import type { Terrain } from '../document/terrain';
import { spanOf } from '../field/grid';
import type { Rect } from '../field/rect';
import type { Surface } from '../field/surface';
import { clamp, smoothstep } from '../maths';
import { coverOf, type Cover } from './cover';
import { grainPixels, sampleImage } from './grain';
import { TEXTURE_SIDE, type Material } from './material';
import { sampleOnPlanes, visitSites, type Site } from './site';
import { textureLevels } from './texture';

/** Dryness, scrub, strata and mottle, as in the viewport's ground.glsl. */
function findPatterns({ x, z, traits, normal, broad, fine }: Site, span: number, out: Float64Array): void {
  const steep = 1 - normal[1];
  sampleImage(
    grainPixels(),
    (traits[0] / span) * 4.5 + 0.05 * broad[0] + 0.012 * fine[0],
    (x + 0.6 * z) * (0.11 / span),
    out,
    0.5,
  );
  const strata = (2.2 * out[3] + 1.2 * out[2]) * smoothstep(0.05, 0.3, steep);
  const wet = 0.9 * traits[2] + 0.9 * traits[3];
  out[0] = clamp(2.2 * broad[0] + 1.1 * fine[1] + 1.6 * steep - wet, -1, 1.2);
  out[1] = smoothstep(0.1, 0.26, 0.75 * broad[2] + 0.45 * fine[2] + 0.8 * fine[3] + 0.16 * wet);
  out[2] = strata;
  out[3] = 1.5 * fine[3] + 0.7 * fine[0] + 0.8 * broad[3];
}

/** The material's texture, reduced until a pixel is about as large as a cell. */
function imageOf({ fields, textureSize }: Material, { grid }: Surface): Uint8ClampedArray | undefined {
  if (!fields.texture) return undefined;
  const levels = textureLevels(fields.texture);
  const pixelsInCell = (Math.max(...grid.cellSize) / textureSize) * TEXTURE_SIDE;
  return levels[clamp(Math.round(Math.log2(pixelsInCell)), 0, levels.length - 1)];
}

/** The unlit colour of the ground in `rect`: sRGB, three bytes for each sample, row by row. */
export function groundColours(terrain: Terrain, surface: Surface, rect: Rect): Uint8Array {
  return coloursUnder(coverOf(terrain, surface), surface, rect);
}

/** The same under a given cover. */
export function coloursUnder(cover: Cover, surface: Surface, rect: Rect): Uint8Array {
  const span = spanOf(surface.grid);
  const images = cover.coats.map(({ material }) => imageOf(material, surface));
  const bytes = new Uint8ClampedArray(3 * rect.width * rect.height);
  const [patterns, texel, sum] = Array.from({ length: 3 }, () => new Float64Array(4));
  visitSites(cover, surface, rect, (site, index) => {
    findPatterns(site, span, patterns);
    sum.fill(0);
    for (let i = 0; i < images.length; i++) {
      if (site.weights[i] === 0) continue;
      const { colour, tints, material } = cover.coats[i];
      const image = images[i];
      if (image) sampleOnPlanes(image, site, material.textureSize, texel);
      for (let channel = 0; channel < 3; channel++) {
        let tint = 1;
        for (let pattern = 0; pattern < 4; pattern++) tint += tints[pattern][channel] * patterns[pattern];
        sum[channel] += site.weights[i] * tint * (image ? texel[channel] : colour[channel]);
      }
    }
    for (let channel = 0; channel < 3; channel++) bytes[3 * index + channel] = 255 * sum[channel];
  });
  return new Uint8Array(bytes.buffer);
}
