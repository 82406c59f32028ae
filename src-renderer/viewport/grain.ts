import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture';
import { Texture } from '@babylonjs/core/Materials/Textures/texture';
import type { Scene } from '@babylonjs/core/scene';
import { GRAIN_SIDE, grainPixels } from '../../src-core/materials/grain';

/** Four channels of repeating noise, from which the ground's texture is made. */
export function createGrain(scene: Scene): RawTexture {
  const texture = RawTexture.CreateRGBATexture(
    new Uint8Array(grainPixels().buffer),
    GRAIN_SIDE,
    GRAIN_SIDE,
    scene,
    true,
  );
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  texture.anisotropicFilteringLevel = 1;
  return texture;
}
