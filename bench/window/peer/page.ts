// One plain Babylon ground mesh, which orbits while the pointer moves with a button down.
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { PeerView } from './launch';

const view = JSON.parse(decodeURIComponent(location.hash.slice(1))) as PeerView;
const canvas = document.querySelector('canvas')!;
Object.assign(canvas, { width: view.width, height: view.height });
const scene = new Scene(new Engine(canvas, false));
scene.addLight(new HemisphericLight('light', new Vector3(1, 1, 0)));
const camera = new ArcRotateCamera(
  'camera',
  view.yaw - Math.PI / 2,
  Math.PI / 2 - view.pitch,
  view.distance,
  Vector3.Zero(),
);
Object.assign(camera, { fov: view.fieldOfView, maxZ: 10 * view.distance });
const ground = CreateGround('ground', {
  width: view.span,
  height: view.span,
  subdivisions: view.cells,
  updatable: true,
});
ground.updateMeshPositions((positions) => {
  for (let i = 0; i < positions.length; i += 3) {
    positions[i + 1] = 90 * Math.sin(positions[i] / 150) * Math.cos(positions[i + 2] / 110);
  }
});
ground.material = new StandardMaterial('ground');

scene.executeWhenReady(() => scene.render());
canvas.onpointermove = ({ buttons, clientX }) => {
  if (!buttons) return;
  camera.alpha = view.yaw - Math.PI / 2 + 0.006 * (clientX - view.width / 2);
  scene.render();
};
