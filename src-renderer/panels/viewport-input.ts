import { hasCtrl } from '../editor/accelerators';
import { figure, isPlacingFigure } from '../editor/figure';
import { cancelGesture, catchingUp, gesture, moveGesture, pressGesture, releaseGesture } from '../editor/gesture';
import { land } from '../editor/land';
import { hovering } from '../editor/pointer';
import { dragSun } from '../editor/sun';
import { isAdjustKeyHeld } from '../tools/brush-adjust';
import { landUnder } from '../tools/ground';
import type { Pointer } from '../tools/tool';
import { activeTool } from '../tools/tools';
import type { Navigation } from '../viewport/navigation';
import type { Pane } from './panes';

/** Sends the mouse to the camera or to the active tool. */
export function connectInput(element: HTMLElement, pane: Pane): void {
  let navigate: Navigation | undefined;

  const read = (event: MouseEvent): Pointer => {
    const { left, top } = element.getBoundingClientRect();
    const screen = { x: event.clientX - left, y: event.clientY - top };
    const pressure = event instanceof PointerEvent && event.pointerType === 'pen' ? event.pressure : undefined;
    return {
      view: pane.view.value,
      screen,
      time: event.timeStamp,
      ctrl: hasCtrl(event),
      shift: event.shiftKey,
      adjusts: isAdjustKeyHeld.value,
      pressure,
    };
  };

  const hover = (pointer: Pointer | undefined): void => {
    hovering.value = pointer && { ...pointer, source: pane.view };
  };

  element.onpointerdown = (event) => {
    if (!land.value || event.button > 2) return;
    element.setPointerCapture(event.pointerId);
    // Taking the focus first commits whatever was being typed.
    element.focus({ focusVisible: false });
    const pointer = read(event);
    const sunDrag = dragSun(pointer.screen);
    if (sunDrag) {
      hover(undefined);
      return pressGesture(pointer, () => sunDrag);
    }
    if (isPlacingFigure.value && event.button === 0 && !event.altKey) {
      const ground = landUnder(land.value, pointer);
      if (ground) [figure.value, isPlacingFigure.value] = [ground, false];
      return;
    }
    navigate = pane.startNavigation(land.value, event, pointer.screen);
    hover(navigate ? undefined : pointer);
    if (!navigate) pressGesture(pointer, () => activeTool.value.press(pointer));
  };

  element.onpointermove = (event) => {
    if (navigate) return navigate(read(event).screen);
    hover(read(event));
    const events = event.getCoalescedEvents();
    moveGesture((events.length > 0 ? events : [event]).map(read));
  };

  element.onpointercancel = cancelGesture;
  element.onlostpointercapture = element.onpointerup = (event) => {
    navigate = undefined;
    releaseGesture(event.timeStamp);
  };
  element.onpointerleave = () => hover(undefined);
  element.oncontextmenu = (event) => event.preventDefault();
  element.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      if (land.value && (!gesture.value || catchingUp.value)) pane.turnWheel(land.value, event, read(event).screen);
    },
    { passive: false },
  );
}
