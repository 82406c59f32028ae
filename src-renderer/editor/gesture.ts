import { signal } from '@preact/signals';
import type { Gesture, Pointer } from '../tools/tool';
import type { Task } from './busy';
import { attempt } from './notices';

type Start = () => Gesture | undefined;

/** A drag that began while the one before was still catching up. It is played back when that is done. */
interface Recording {
  readonly start: Start;
  readonly pointers: Pointer[];
  isReleased: boolean;
}

/** The drag in progress, in the viewport or on a control. */
export const gesture = signal<Gesture | undefined>(undefined);
/** Set while the button is up and the gesture still has work to do. */
export const catchingUp = signal<Task | undefined>(undefined);

const recordings: Recording[] = [];
/** Set only between two slices of catching up. */
let timer: ReturnType<typeof setTimeout> | undefined;

function end(how: 'finish' | 'cancel'): void {
  const ending = gesture.peek();
  clearTimeout(timer);
  timer = undefined;
  gesture.value = undefined;
  try {
    ending?.[how]();
  } finally {
    if (recordings.length === 0) catchingUp.value = undefined;
  }
}

function play({ start, pointers }: Recording): void {
  gesture.value = start();
  gesture.peek()?.move(pointers);
}

function catchUp(most: number): void {
  timer = undefined;
  const left = gesture.peek()?.catchUp?.() ?? 0;
  if (left > 0) {
    catchingUp.value = { label: 'Finishing the stroke', share: 1 - left / Math.max(most, left), cancel: cancelGesture };
    timer = setTimeout(() => attempt(() => catchUp(Math.max(most, left))));
    return;
  }
  end('finish');
  const next = recordings.shift();
  if (!next) return;
  play(next);
  if (next.isReleased) catchUp(0);
  else catchingUp.value = undefined;
}

/** Ends the gesture now, however much work that takes. */
export function finishGesture(): void {
  end('finish');
  for (let next; (next = recordings.shift()); end('finish')) play(next);
}

/** Another edit must not cut short a stroke that is catching up. */
export function finishReleasedGesture(): void {
  if (timer !== undefined) finishGesture();
}

export function cancelGesture(): void {
  recordings.length = 0;
  end('cancel');
}

export function startGesture(start: Start): void {
  finishGesture();
  gesture.value = start();
}

/** Starts a gesture at `pointer`, as soon as those before it are done. */
export function pressGesture(pointer: Pointer, start: Start): void {
  if (catchingUp.peek()) recordings.push({ start, pointers: [pointer], isReleased: false });
  else startGesture(start);
}

export function moveGesture(pointers: readonly Pointer[]): void {
  const recording = recordings.at(-1);
  if (!catchingUp.peek()) gesture.peek()?.move(pointers);
  else if (recording && !recording.isReleased) recording.pointers.push(...pointers);
}

/** Lets the gesture finish without holding up input. */
export function releaseGesture(time: number): void {
  const recording = recordings.at(-1);
  if (!catchingUp.peek()) catchUp(0);
  else if (recording && !recording.isReleased) {
    recording.pointers.push({ ...recording.pointers.at(-1)!, time });
    recording.isReleased = true;
  }
}

/** Resolves when no released gesture has work left. */
export function caughtUp(): Promise<void> {
  return new Promise((resolve) => {
    const stop = catchingUp.subscribe((task) => task ?? queueMicrotask(() => resolve(stop())));
  });
}
