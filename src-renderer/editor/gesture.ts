import { signal } from '@preact/signals';
import type { Gesture, Pointer } from '../tools/tool';
import type { Task } from './busy';
import { attempt, reportError } from './notices';

type Start = () => Gesture | undefined;

/** A drag that began while another was still catching up. */
interface Recording {
  readonly start: Start;
  readonly pointers: Pointer[];
}

type Command = () => unknown;

/** The drag in progress, in the viewport or on a control. */
export const gesture = signal<Gesture | undefined>(undefined);
/** Set while the button is up and the gesture still has work to do. */
export const catchingUp = signal<Task | undefined>(undefined);

/** What came meanwhile, in order, so that a drag gets the tool and the settings that were chosen before it. */
let waiting: (Recording | Command)[] = [];
/** The waiting drag whose button is still down. */
let held: Recording | undefined;
/** Set only between two slices of catching up. */
let timer: ReturnType<typeof setTimeout> | undefined;

function end(how: 'finish' | 'cancel'): void {
  const ending = gesture.peek();
  clearTimeout(timer);
  timer = undefined;
  gesture.value = undefined;
  attempt(() => ending?.[how]());
}

/** One that fails, such as a stroke on a locked layer, does not hold up the rest. */
function play(turn: Recording | Command): void {
  attempt(() => {
    if (typeof turn === 'function') return turn();
    gesture.value = turn.start();
    return gesture.peek()?.move(turn.pointers);
  });
}

function stopWaiting(): void {
  held = undefined;
  catchingUp.value = undefined;
}

/** Does a slice of the released gesture's work, and returns how much is left. */
function workLeft(): number {
  try {
    return gesture.peek()?.catchUp?.() ?? 0;
  } catch (error) {
    reportError(error);
    end('cancel');
    return 0;
  }
}

function catchUp(most = 0): void {
  timer = undefined;
  const left = workLeft();
  if (left > 0) {
    const total = Math.max(most, left);
    catchingUp.value = { label: 'Finishing the stroke', share: 1 - left / total, cancel: cancelAll };
    timer = setTimeout(() => catchUp(total));
    return;
  }
  end('finish');
  for (let next; (next = waiting.shift());) {
    play(next);
    if (typeof next !== 'function' && next !== held) return catchUp();
  }
  stopWaiting();
}

/** Ends the gesture and all that waits for it now, however much work that takes. */
export function finishGesture(): void {
  end('finish');
  for (let next; (next = waiting.shift()); end('finish')) play(next);
  stopWaiting();
}

/** Another edit must not cut short a stroke that is catching up. */
export function finishReleasedGesture(): void {
  if (timer !== undefined) finishGesture();
}

/** Drops every drag that is not done. Commands that waited still run. */
function cancelAll(): void {
  waiting = waiting.filter((turn) => typeof turn === 'function');
  end('cancel');
  finishGesture();
}

/** Drops the drag whose button is down, or else those that are catching up. */
export function cancelGesture(): void {
  if (!held) return cancelAll();
  waiting = waiting.filter((turn) => turn !== held);
  held = undefined;
}

export function startGesture(start: Start): void {
  finishGesture();
  gesture.value = start();
}

/** Starts a gesture at `pointer`, as soon as those before it are done. */
export function pressGesture(pointer: Pointer, start: Start): void {
  if (catchingUp.peek()) waiting.push((held = { start, pointers: [pointer] }));
  else attempt(() => startGesture(start));
}

export function moveGesture(pointers: readonly Pointer[]): void {
  if (catchingUp.peek()) held?.pointers.push(...pointers);
  else gesture.peek()?.move(pointers);
}

/** Lets the gesture finish without holding up input. */
export function releaseGesture(time: number): void {
  if (!catchingUp.peek()) return catchUp();
  held?.pointers.push({ ...held.pointers.at(-1)!, time });
  held = undefined;
}

/** Runs a command after the drags that came before it. One whose button is still down ends here, unless it `carriesOn`. */
export function inTurn(command: Command, carriesOn = false): void {
  if (!carriesOn) releaseGesture(performance.now());
  if (catchingUp.peek()) waiting.push(command);
  else attempt(command);
}
