import type { Drawing } from '../../src-core/brushes/stroke';
import type { Transaction } from '../../src-core/document/history';
import type { Terrain } from '../../src-core/document/terrain';
import type { Point } from '../../src-core/field/grid';
import type { Gesture, Pointer } from './tool';

/** How long dabs may hold up a frame. */
const PAINT_MILLISECONDS = 10;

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

  const extend = (time: number): void => drawing.moveTo(place && { x: place.x, z: place.z, time, pressure });
  const paint = (limit: number): void => {
    const deadline = performance.now() + limit;
    if (drawing.paint(() => performance.now() > deadline)) transaction.update(snapshot());
  };
  const move = (pointers: readonly Pointer[]): void => {
    for (const pointer of pointers) {
      place = locate(pointer);
      pressure = pointer.pressure;
      extend(pointer.time);
    }
    paint(PAINT_MILLISECONDS);
  };
  const hold = (time: number): void => {
    frame = requestAnimationFrame(hold);
    extend(time);
    paint(PAINT_MILLISECONDS);
  };

  move([first]);
  frame = requestAnimationFrame(hold);
  return {
    move,
    finish() {
      cancelAnimationFrame(frame);
      paint(Infinity);
      transaction.commit();
    },
    cancel() {
      cancelAnimationFrame(frame);
      transaction.cancel();
    },
  };
}
