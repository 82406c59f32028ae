// Remakes every screenshot in the docs, and the pictures of the templates, from the built app. Needs ImageMagick.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { _electron } from 'playwright';

const ROOT = join(import.meta.dirname, '..');
const TEMPLATES = join(ROOT, 'resources/templates');
const IMAGES = join(ROOT, 'docs/images');
/** The classics are known by their look. */
const LOOKS = { 'classic-sketch': ['draw.points', 'colour.wheel'], 'classic-nodes': ['colour.tint'] };

const settings = mkdtempSync(join(tmpdir(), 'knoll-gallery-'));
const app = await _electron.launch({ args: [ROOT, `--user-data-dir=${settings}`] });
const page = await app.firstWindow();

function run(command) {
  return app.evaluate(({ Menu }, id) => void Menu.getApplicationMenu().getMenuItemById(id).click(), command);
}

async function settle() {
  const isStill = () =>
    !document.querySelector('progress') && document.querySelector('[aria-label="The land"][aria-busy=false]');
  for (let pass = 0; pass < 2; pass++) {
    await page.waitForTimeout(700);
    await page.waitForFunction(isStill, undefined, { timeout: 60_000 });
  }
}

async function open(name) {
  await app.evaluate(
    ({ dialog }, path) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
      dialog.showMessageBox = async (_window, { buttons }) => ({ response: buttons.indexOf("Don't Save") });
    },
    join(TEMPLATES, `${name}.json`),
  );
  await run('file.open');
  await settle();
  for (const command of ['draw.solid', 'colour.ground', ...(LOOKS[name] ?? [])]) await run(command);
}

function saveJpeg(png, path, ...steps) {
  execFileSync('convert', ['png:-', ...steps, '-strip', '-quality', '86', path], { input: png });
}

async function viewPicture() {
  await page.mouse.move(0, 0);
  await settle();
  const box = await page.getByLabel('Viewport').boundingBox();
  // The view's controls lie along its top.
  return page.screenshot({ clip: { ...box, y: box.y + 56, height: box.height - 56 } });
}

async function moveIn() {
  const { x, y, width, height } = await page.getByLabel('Viewport').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(x + width / 2 + 30, y + height / 2 - 25);
  await page.mouse.up({ button: 'right' });
  for (let notch = 0; notch < 3; notch++) await page.mouse.wheel(0, -200);
}

try {
  mkdirSync(IMAGES, { recursive: true });
  await settle();
  const all = readdirSync(TEMPLATES).flatMap((file) => (file.endsWith('.json') ? [basename(file, '.json')] : []));
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
    await open(name);
    const far = await viewPicture();
    saveJpeg(far, join(TEMPLATES, `${name}.jpg`), '-resize', '320x240^', '-gravity', 'center', '-extent', '320x240');
    if (name === 'flat') continue;
    saveJpeg(far, join(IMAGES, `${name}.jpg`), '-resize', '800x');
    if (name in LOOKS) continue;
    if (name === 'alpine') {
      await page.mouse.move(700, 560);
      saveJpeg(await page.screenshot(), join(IMAGES, 'editor.jpg'));
    }
    await moveIn();
    saveJpeg(await viewPicture(), join(IMAGES, `${name}-near.jpg`), '-resize', '800x');
  }
} finally {
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].removeAllListeners('close'));
  await app.close();
  rmSync(settings, { recursive: true, force: true, maxRetries: 3 });
}
