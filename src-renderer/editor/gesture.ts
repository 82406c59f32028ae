import { signal } from '@preact/signals';
import type { Gesture } from '../tools/tool';

/** The drag in progress, in the viewport or on a control. */
export const gesture = signal<Gesture | undefined>(undefined);

function end(how: 'finish' | 'cancel'): void {
  const ending = gesture.peek();
  gesture.value = undefined;
  ending?.[how]();
}

export function finishGesture(): void {
  end('finish');
}

export function cancelGesture(): void {
  end('cancel');
}

export function startGesture(start: () => Gesture | undefined): void {
  finishGesture();
  gesture.value = start();
}
