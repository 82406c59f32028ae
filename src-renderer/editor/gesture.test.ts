import { expect, test } from 'vitest';
import { KnollError } from '../../src-core/errors';
import type { Pointer } from '../tools/tool';
import {
  cancelGesture,
  catchingUp,
  finishReleasedGesture,
  inTurn,
  moveGesture,
  pressGesture,
  releaseGesture,
} from './gesture';
import { notices } from './notices';

const caughtUp = () => new Promise<void>((resolve) => inTurn(resolve));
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
])('drags and commands that come while a drag catches up follow it in order, %s', async (_how, finish) => {
  const log: string[] = [];
  slowDrag(log, 'first', 10);
  inTurn(() => log.push('another tool'));
  slowDrag(log, 'second', 20);
  expect(log).toEqual(['first at 11']);
  await finish();
  expect(log).toEqual(['first at 11', 'first finished', 'another tool', 'second at 20,21,22', 'second finished']);
  expect(catchingUp.value).toBeUndefined();
});

test('Cancel drops the stroke that is catching up, and those that wait, but no command', () => {
  const log: string[] = [];
  slowDrag(log, 'first', 10);
  slowDrag(log, 'second', 20);
  inTurn(() => log.push('saved'));
  cancelGesture();
  expect([log, catchingUp.value]).toEqual([['first at 11', 'first cancelled', 'saved'], undefined]);
});

test('Cancel in a drag that waits drops only that drag', async () => {
  const log: string[] = [];
  slowDrag(log, 'first', 10);
  pressGesture(at(20), () => void log.push('second began'));
  cancelGesture();
  await caughtUp();
  expect(log).toEqual(['first at 11', 'first finished']);
});

test('a drag that waited and is still held carries on', async () => {
  const log: string[] = [];
  slowDrag(log, 'first', 10);
  pressGesture(at(20), () => ({
    move: (pointers) => void log.push(`held at ${pointers[0].time}`),
    finish: () => void log.push('held finished'),
    cancel() {},
  }));
  await new Promise<void>((resolve) => inTurn(resolve, true));
  moveGesture([at(21)]);
  releaseGesture(22);
  expect(log.slice(2)).toEqual(['held at 20', 'held at 21', 'held finished']);
});

test.each(['start', 'catchUp', 'finish'])('a waiting drag that fails to %s holds up nothing', async (step) => {
  const log: string[] = [];
  const fail = (when: string) => {
    if (when === step) throw new KnollError(`cannot ${step}`);
    return 0;
  };
  slowDrag(log, 'first', 10);
  pressGesture(at(15), () => {
    fail('start');
    return { move() {}, catchUp: () => fail('catchUp'), finish: () => void fail('finish'), cancel() {} };
  });
  releaseGesture(16);
  slowDrag(log, 'last', 20);
  await caughtUp();
  expect([log.at(-1), notices.value.at(-1)?.text]).toEqual(['last finished', `Cannot ${step}.`]);
  expect(catchingUp.value).toBeUndefined();
});
