import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { Camera } from '../viewport/camera';
import type { TravelMode } from '../viewport/first-person';
import { MapCamera } from '../viewport/map-camera';
import { extentKey } from './extent-key';
import { land } from './land';

export interface Travel {
  readonly mode: TravelMode;
  /** Metres a second. */
  readonly speed: number;
  /** The view to go back to. */
  readonly home: Camera;
}

export const EXAGGERATIONS = [0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 20, 50];

export const camera = signal(new Camera());
export const mapCamera = signal(new MapCamera());
/** Set while flying or walking. */
export const travel = signal<Travel | undefined>(undefined);
export const exaggeration = computed(() => camera.value.exaggeration);

const hasSize = computed(() => camera.value.width > 1);
let framed = { opening: 0, extent: '' };

// Each terrain starts in full view, and comes back into it when it is cropped or extended.
effect(() => {
  const surface = land.value;
  if (!surface || !hasSize.value) return;
  const now = { opening: surface.opening, extent: extentKey(surface.grid) };
  untracked(() => {
    if (now.opening !== framed.opening) {
      stopTravel();
      camera.value = camera.value.exaggerated(1).reset(surface);
      frameMap();
    } else if (now.extent !== framed.extent) frameTerrain();
  });
  framed = now;
});

export function stopTravel(): void {
  const home = travel.value?.home;
  if (!home) return;
  batch(() => {
    travel.value = undefined;
    camera.value = camera.value.with({ ...home.pose, firstPerson: false });
  });
}

export function frameMap(): void {
  if (land.value) mapCamera.value = mapCamera.value.framed(land.value.grid);
}

export function frameTerrain(): void {
  stopTravel();
  if (land.value) camera.value = camera.value.framed(land.value);
  frameMap();
}

/** Looks straight down, north up, or back from there. */
export function toggleTopView(): void {
  if (!land.value) return;
  stopTravel();
  const isFromTop = camera.value.pose.pitch === Math.PI / 2;
  camera.value = isFromTop ? camera.value.reset(land.value) : camera.value.fromTop(land.value);
}

export function faceNorth(): void {
  if (travel.value) camera.value = camera.value.with({ yaw: 0 });
  else if (land.value) camera.value = camera.value.anchored(land.value).with({ yaw: 0 }).keptAbove(land.value);
}

/** The land in the middle of the view stays there. */
export function setExaggeration(factor: number): void {
  if (travel.value) camera.value = camera.value.exaggerated(factor);
  else if (land.value) camera.value = camera.value.anchored(land.value).exaggerated(factor).keptAbove(land.value);
}

export function stepExaggeration(direction: 1 | -1): void {
  const beyond = EXAGGERATIONS.filter((factor) => (factor - exaggeration.value) * direction > 0);
  setExaggeration(beyond.at(direction > 0 ? 0 : -1) ?? exaggeration.value);
}

/** Land that was in full view stays in it when the map takes half of the room, or gives it back. */
export function resizeView(width: number, height: number, reframe: boolean): void {
  const from = camera.value;
  const fit = (side: Camera): number => side.framed(land.value!).pose.distance;
  const resized = from.resized(width, height);
  const scales = reframe && land.value && !travel.value;
  camera.value = scales
    ? resized.with({ distance: (from.pose.distance * fit(resized)) / fit(from) }).keptAbove(land.value!)
    : resized;
}
