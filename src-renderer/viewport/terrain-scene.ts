import { Camera as BabylonCamera } from '@babylonjs/core/Cameras/camera';
import type { Engine } from '@babylonjs/core/Engines/engine';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture';
import { Color4 } from '@babylonjs/core/Maths/math.color';
import { Frustum } from '@babylonjs/core/Maths/math.frustum';
import { Matrix, Vector2, Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector';
import { Scene } from '@babylonjs/core/scene';
import type { Field } from '../../src-core/field/field';
import { sameSize, spanOf, type Size } from '../../src-core/field/grid';
import type { Vector } from '../../src-core/field/pick';
import { rangeOf, type Range } from '../../src-core/field/range';
import { heightAt, type Surface } from '../../src-core/field/surface';
import type { Appearance } from '../editor/preferences';
import { FIELD_OF_VIEW, type Camera } from './camera';
import { finestRange, PATCH_QUADS, selectPatches, type DetailPatch, type Focus } from './detail';
import { createGrain } from './grain';
import { HeightTexture } from './height-texture';
import { landGeometry, PatchMesh, wallGeometry } from './patch-mesh';
import { TerrainMaterials } from './terrain-material';

/** Everything that decides the picture. */
export interface Picture {
  readonly surface: Surface;
  readonly camera: Camera;
  readonly appearance: Appearance;
  /** The heights at the ends of the colour scale, if not the land's own. */
  readonly colourRange?: Range;
  /** Weights from 0 to 1, stretched over the land in red. */
  readonly mask?: Field;
}

/** The full grid and its two coarser previews. */
const KEPT_TEXTURES = 3;
const UPLOAD_MILLISECONDS = 12;
/** Lines and points that are closer than this many pixels blur into a surface. */
const LEAST_QUAD_PIXELS = { solid: 0, wireframe: 13, points: 4 };

function toVector3({ x, y, z }: Vector): Vector3 {
  return new Vector3(x, y, z);
}

function lastSample({ width, height }: Size): Vector2 {
  return new Vector2(width - 1, height - 1);
}

/** Draws a surface with Babylon. */
export class TerrainScene {
  private readonly scene: Scene;
  private readonly viewProjection = Matrix.Identity();
  private readonly materials: TerrainMaterials;
  private readonly grain: Texture;
  private readonly land: PatchMesh;
  private readonly walls: PatchMesh;
  private textures: HeightTexture[] = [];
  private maskTexture?: HeightTexture;
  private shown?: { surface: Surface; texture: HeightTexture };

  constructor(private readonly engine: Engine) {
    this.scene = new Scene(engine);
    this.scene.useRightHandedSystem = true;
    this.scene.clearColor = new Color4(0, 0, 0, 0);
    this.scene.detachControl();
    // A scene must have a camera, though the materials get their matrix from ours.
    this.scene.activeCamera = new BabylonCamera('camera', Vector3.Zero(), this.scene);
    this.materials = new TerrainMaterials(this.scene);
    this.grain = createGrain(this.scene);
    this.land = new PatchMesh('land', this.scene, landGeometry());
    this.walls = new PatchMesh('walls', this.scene, wallGeometry());
  }

  /** Forgets what is on the GPU, after the context was lost. */
  forgetUploads(): void {
    for (const stale of [...this.textures.splice(0), this.maskTexture]) stale?.texture.dispose();
    this.shown = this.maskTexture = undefined;
  }

  /** Draws one frame, with quads about `quadPixels` wide. Returns false if more frames are needed to show it all. */
  draw(picture: Picture, quadPixels: number): boolean {
    const uploaded = this.upload(picture.surface);
    if (!this.shown) return false;
    const { surface, texture } = this.shown;
    const { camera, appearance } = picture;
    const solid = appearance.draw === 'solid';
    const range = rangeOf(surface.heights);
    const span = spanOf(surface.grid);
    const baseHeight = range[0] - span * 0.025;

    this.aim(camera, span + range[1] - range[0]);
    const { eye, pose } = camera;
    const altitude = Math.min(Math.abs(eye.y - heightAt(surface, eye)), Math.abs(eye.y - pose.target.y));
    const pixels = Math.max(quadPixels, LEAST_QUAD_PIXELS[appearance.draw]);
    const focus = { x: eye.x, z: eye.z, altitude, range: finestRange(surface, camera.focalLength, pixels) };
    const patches = this.visiblePatches(surface, focus, baseHeight);
    const isAtEdge = ({ column, row, stride }: DetailPatch): boolean =>
      column * row === 0 ||
      column + stride * PATCH_QUADS >= surface.grid.width - 1 ||
      row + stride * PATCH_QUADS >= surface.grid.height - 1;
    this.land.place(patches);
    this.walls.place(solid ? patches.filter(isAtEdge) : []);

    const landMaterial = this.materials.land(appearance, picture.mask !== undefined);
    this.land.mesh.material = landMaterial;
    this.walls.mesh.material = this.materials.wall();
    for (const material of [landMaterial, this.materials.wall()]) {
      material
        .setTexture('heights', texture.texture)
        .setMatrix('worldToScreen', this.viewProjection)
        .setTexture('grain', this.grain)
        .setVector2('lastSample', lastSample(surface.grid))
        .setVector2('cellSize', new Vector2(...surface.grid.cellSize))
        .setVector2('heightRange', new Vector2(...(picture.colourRange ?? range)))
        .setVector3('eye', toVector3(eye))
        .setVector4('focus', new Vector4(focus.x, focus.z, focus.altitude, focus.range))
        .setFloat('span', span)
        .setFloat('baseHeight', baseHeight)
        .setFloat('pointSize', Math.max(1, 2 / this.engine.getHardwareScalingLevel()));
    }
    if (picture.mask) this.showMask(picture.mask, landMaterial);

    if (!this.scene.isReady()) return false;
    this.engine.beginFrame();
    this.scene.render();
    this.engine.endFrame();
    return uploaded;
  }

  /** An edit is uploaded at once. Another grid goes up over several frames, while the last one stays in view. */
  private upload(surface: Surface): boolean {
    if (this.shown?.surface === surface) return true;
    const texture =
      this.textures.find(({ size }) => sameSize(size, surface.grid)) ??
      new HeightTexture(this.engine, this.scene, surface.grid);
    const kept = new Set([texture, this.shown?.texture ?? texture, ...this.textures]);
    this.textures = [...kept];
    for (const stale of this.textures.splice(KEPT_TEXTURES)) stale.texture.dispose();

    const deadline = texture === this.shown?.texture ? Infinity : performance.now() + UPLOAD_MILLISECONDS;
    if (!texture.upload(surface.heights, deadline)) return false;
    this.shown = { surface, texture };
    return true;
  }

  private showMask(mask: Field, material: ShaderMaterial): void {
    if (!this.maskTexture || !sameSize(this.maskTexture.size, mask)) {
      this.maskTexture?.texture.dispose();
      this.maskTexture = new HeightTexture(this.engine, this.scene, mask);
    }
    this.maskTexture.upload(mask);
    material.setTexture('mask', this.maskTexture.texture).setVector2('lastMaskSample', lastSample(mask));
  }

  private aim({ eye, up, pose, width, height }: Camera, size: number): void {
    const far = Math.hypot(eye.x, eye.z, pose.distance) + 3 * size;
    const projection = Matrix.PerspectiveFovRH(FIELD_OF_VIEW, width / height, pose.distance * 0.01, far);
    Matrix.LookAtRH(toVector3(eye), toVector3(pose.target), toVector3(up)).multiplyToRef(
      projection,
      this.viewProjection,
    );
  }

  private visiblePatches(surface: Surface, focus: Focus, baseHeight: number): DetailPatch[] {
    const planes = Frustum.GetPlanes(this.viewProjection);
    // A box is out of view if even its corner farthest along a plane's normal is behind that plane.
    return selectPatches(surface, focus, (low, high) =>
      planes.every(
        ({ normal: { x, y, z }, d }) =>
          x * (x > 0 ? high.x : low.x) + y * (y > 0 ? high.y : baseHeight) + z * (z > 0 ? high.z : low.z) + d >= 0,
      ),
    );
  }
}
