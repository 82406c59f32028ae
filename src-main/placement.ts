import { screen, type BrowserWindow, type Rectangle } from 'electron';
import { z } from 'zod';
import { clamp } from '../src-core/maths';
import type { Preferences } from './preferences';

/** What is left of a 1920 × 1080 screen at 200 % scale, beside a task bar. */
const SMALLEST = { width: 900, height: 480 };
const USUAL = { width: 1440, height: 900 };

const pixels = z.int().min(-1e6).max(1e6);
const placement = z.object({ x: pixels, y: pixels, width: pixels, height: pixels, maximized: z.boolean() });

/** The nearest bounds that lie on a screen. The one that the window was last on may be gone. */
function onScreen(bounds: Rectangle): Rectangle {
  const area = screen.getDisplayMatching(bounds).workArea;
  const width = Math.min(Math.max(bounds.width, SMALLEST.width), area.width);
  const height = Math.min(Math.max(bounds.height, SMALLEST.height), area.height);
  const x = clamp(bounds.x, area.x, area.x + area.width - width);
  const y = clamp(bounds.y, area.y, area.y + area.height - height);
  return { x, y, width, height };
}

function centred(): Rectangle {
  const { x, y, width, height } = screen.getPrimaryDisplay().workArea;
  const margin = (spare: number): number => Math.max(Math.round(spare / 2), 0);
  return { ...USUAL, x: x + margin(width - USUAL.width), y: y + margin(height - USUAL.height) };
}

/** Makes a window where the last one was, and remembers where it goes. */
export function placedWindow(
  preferences: Preferences,
  create: (options: Rectangle & { minWidth: number; minHeight: number }) => BrowserWindow,
): BrowserWindow {
  const last = placement.safeParse(preferences.all().window).data;
  const window = create({ ...onScreen(last ?? centred()), minWidth: SMALLEST.width, minHeight: SMALLEST.height });
  if (last?.maximized) window.maximize();
  const remember = (): void => {
    if (window.isMinimized()) return;
    preferences.set('window', { ...window.getNormalBounds(), maximized: window.isMaximized() });
  };
  return window.on('resize', remember).on('move', remember).on('maximize', remember).on('unmaximize', remember);
}
