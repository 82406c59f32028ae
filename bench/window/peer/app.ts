// A bare Electron window, with the graphics switches that Knoll has. Its last argument is the page's address.
import { app, BrowserWindow } from 'electron';
import { chooseGraphics } from '../../../src-main/graphics';

chooseGraphics();
void app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 900 }).loadURL(process.argv.at(-1)!));
