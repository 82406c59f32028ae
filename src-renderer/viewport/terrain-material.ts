import { Material } from '@babylonjs/core/Materials/material';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial';
import type { Scene } from '@babylonjs/core/scene';
import { COLOUR_MODES, type Appearance } from '../editor/preferences';
import { MORPH_START } from './detail';
import shared from './heights.glsl?raw';
import fragment from './terrain.fragment.glsl?raw';
import vertex from './terrain.vertex.glsl?raw';

const FILL_MODES = {
  solid: Material.TriangleFillMode,
  wireframe: Material.WireFrameFillMode,
  points: Material.PointFillMode,
};

/** Compiles one material for each way of drawing, when it is first used. */
export class TerrainMaterials {
  private readonly materials = new Map<string, ShaderMaterial>();

  constructor(private readonly scene: Scene) {}

  land({ draw, colour, lightTheme }: Appearance, showsMask: boolean): ShaderMaterial {
    const defines = [`COLOUR ${COLOUR_MODES.indexOf(colour)}`];
    if (draw !== 'solid') defines.push(`LINES ${lightTheme ? '0.5' : '2.0'}`);
    if (showsMask) defines.push('MASK');
    const material = this.material(defines);
    material.fillMode = FILL_MODES[draw];
    return material;
  }

  wall(): ShaderMaterial {
    return this.material(['COLOUR 0', 'WALL']);
  }

  private material(defines: string[]): ShaderMaterial {
    const name = defines.join();
    const known = this.materials.get(name);
    if (known) return known;
    const material = new ShaderMaterial(
      name,
      this.scene,
      { vertexSource: `${shared}\n${vertex}`, fragmentSource: `${shared}\n${fragment}` },
      {
        attributes: ['position', 'placement'],
        uniforms: ['worldToScreen'],
        samplers: ['heights', 'grain', 'mask'],
        defines: [...defines, `MORPH_START ${MORPH_START}`].map((define) => `#define ${define}`),
      },
    );
    material.backFaceCulling = false;
    this.materials.set(name, material);
    return material;
  }
}
