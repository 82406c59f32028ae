import type { Drawing } from '../../src-core/brushes/stroke';
import type { Transaction } from '../../src-core/document/history';
import type { Terrain } from '../../src-core/document/terrain';
import type { Point } from '../../src-core/field/grid';
import type { Gesture, Pointer } from './tool';

/** How long dabs may hold up a frame. */
const PAINT_MILLISECONDS = 10;
/** How often a brush that has fallen behind stops to show its work. */
const SHOW_MILLISECONDS = 250;

/** What a stroke paints with, and the terrain with its work so far. */
export interface Painter {
  readonly drawing: Drawing;
  readonly snapshot: () => Terrain;
}

/** The one gesture of all brushes. It paints as the pointer moves, and on every frame while it is held still. */
export function brushGesture(
  transaction: Transaction,
  { drawing, snapshot }: Painter,
  locate: (pointer: Pointer) => Point | undefined,
  first: Pointer,
): Gesture {
  let place: Point | undefined;
  let pressure: number | undefined;
  let frame = 0;
  let timer: number | undefined;
  let shownAt = -Infinity;
  let hasUnshown = false;

  const extend = (time: number): void => drawing.moveTo(place && { x: place.x, z: place.z, time, pressure });
  const paint = (limit: number): void => {
    const deadline = performance.now() + limit;
    if (drawing.paint(() => performance.now() > deadline)) hasUnshown = true;
    if (!hasUnshown || (drawing.backlog > 0 && performance.now() < shownAt + SHOW_MILLISECONDS)) return;
    transaction.update(snapshot());
    [shownAt, hasUnshown] = [performance.now(), false];
  };
  // Frames may be far apart, so a backlog is worked off between them too.
  const keepUp = (): void => {
    clearTimeout(timer);
    paint(PAINT_MILLISECONDS);
    if (drawing.backlog > 0) timer = window.setTimeout(keepUp);
  };
  const stop = (): void => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
  const move = (pointers: readonly Pointer[]): void => {
    for (const pointer of pointers) {
      place = locate(pointer);
      pressure = pointer.pressure;
      extend(pointer.time);
    }
    keepUp();
  };
  const hold = (time: number): void => {
    frame = requestAnimationFrame(hold);
    extend(time);
    keepUp();
  };

  move([first]);
  frame = requestAnimationFrame(hold);
  return {
    move,
    catchUp() {
      stop();
      paint(PAINT_MILLISECONDS);
      return drawing.backlog;
    },
    finish() {
      stop();
      paint(Infinity);
      transaction.commit();
    },
    cancel() {
      stop();
      transaction.cancel();
    },
  };
}
