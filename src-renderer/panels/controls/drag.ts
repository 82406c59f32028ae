import { cancelGesture, finishGesture, startGesture } from '../../editor/gesture';

interface Drag {
  move(event: PointerEvent): void;
  finish(): void;
  cancel(): void;
}

/** Follows the pointer anywhere in the window until it is released. Esc cancels, as with any gesture. */
export function followDrag(drag: Drag): void {
  const listening = new AbortController();
  const ending = (how: 'finish' | 'cancel') => (): void => {
    listening.abort();
    drag[how]();
  };
  startGesture(() => ({ move: () => {}, finish: ending('finish'), cancel: ending('cancel') }));
  const { signal } = listening;
  window.addEventListener('pointermove', (event) => drag.move(event), { signal });
  window.addEventListener('pointerup', finishGesture, { signal });
  window.addEventListener('pointercancel', cancelGesture, { signal });
}
