import { camera } from '../editor/camera';
import { cancelGesture, finishGesture, gesture, startGesture } from '../editor/gesture';
import { hasCtrl } from '../editor/keyboard';
import { land } from '../editor/land';
import { attempt } from '../editor/notices';
import { hovering } from '../editor/pointer';
import type { Pointer, ScreenPoint } from '../tools/tool';
import { activeTool } from '../tools/tools';
import { navigateByWheel, startNavigation } from '../viewport/navigation';

/** Sends the mouse to the camera or to the active tool. */
export function connectInput(element: HTMLElement): void {
  let navigate: ((to: ScreenPoint) => void) | undefined;

  const read = (event: MouseEvent): Pointer => {
    const { left, top } = element.getBoundingClientRect();
    const screen = { x: event.clientX - left, y: event.clientY - top };
    return { view: camera.value, screen, time: event.timeStamp, ctrl: hasCtrl(event), shift: event.shiftKey };
  };

  element.onpointerdown = (event) => {
    if (!land.value || event.button > 2) return;
    element.setPointerCapture(event.pointerId);
    // Taking the focus first commits whatever was being typed.
    element.focus({ focusVisible: false });
    const pointer = read(event);
    navigate = startNavigation(camera, land.value, event, pointer.screen);
    hovering.value = navigate ? undefined : pointer;
    if (!navigate) attempt(() => startGesture(() => activeTool.value.press(pointer)));
  };

  element.onpointermove = (event) => {
    if (navigate) return navigate(read(event).screen);
    hovering.value = read(event);
    const events = event.getCoalescedEvents();
    gesture.value?.move((events.length > 0 ? events : [event]).map(read));
  };

  element.onpointercancel = cancelGesture;
  element.onlostpointercapture = element.onpointerup = () => {
    navigate = undefined;
    finishGesture();
  };
  element.onpointerleave = () => (hovering.value = undefined);
  element.oncontextmenu = (event) => event.preventDefault();
  element.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      if (land.value && !gesture.value) navigateByWheel(camera, land.value, event, read(event).screen);
    },
    { passive: false },
  );
}
