import { expect, test } from 'vitest';
import type { Pointer } from '../tools/tool';
import {
  cancelGesture,
  catchingUp,
  caughtUp,
  finishReleasedGesture,
  moveGesture,
  pressGesture,
  releaseGesture,
} from './gesture';

const at = (time: number) => ({ time }) as Pointer;

/** Drags with a gesture that has three slices of work left when it is released. */
function slowDrag(log: string[], name: string, time: number) {
  let left = 3;
  pressGesture(at(time), () => ({
    move: (pointers) => void log.push(`${name} at ${pointers.map((pointer) => pointer.time).join()}`),
    catchUp: () => --left,
    finish: () => void log.push(`${name} finished`),
    cancel: () => void log.push(`${name} cancelled`),
  }));
  moveGesture([at(time + 1)]);
  releaseGesture(time + 2);
  moveGesture([at(time + 3)]);
  releaseGesture(time + 4);
}

test.each([
  ['in their own time', caughtUp],
  ['at once, before another edit', async () => finishReleasedGesture()],
])('drags that come while one catches up follow it in order, %s', async (_how, finish) => {
  const log: string[] = [];
  slowDrag(log, 'first', 10);
  slowDrag(log, 'second', 20);
  expect(log).toEqual(['first at 11']);
  await finish();
  expect(log).toEqual(['first at 11', 'first finished', 'second at 20,21,22', 'second finished']);
  expect(catchingUp.value).toBeUndefined();
});

test('Cancel drops the stroke that is catching up, and those that wait', () => {
  const log: string[] = [];
  slowDrag(log, 'first', 10);
  slowDrag(log, 'second', 20);
  cancelGesture();
  expect([log, catchingUp.value]).toEqual([['first at 11', 'first cancelled'], undefined]);
});
