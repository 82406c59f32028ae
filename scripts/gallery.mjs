// Remakes the screenshots in the docs, and the pictures of the templates, from the built app. Needs ImageMagick.
// Arguments name the scenes and templates to remake. Without any, it remakes all.
import { scenes } from './gallery/scenes.mjs';
import { Studio } from './gallery/studio.mjs';
import { templateScenes } from './gallery/templates.mjs';

const all = { ...templateScenes, ...scenes };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(all);
const unknown = names.find((name) => !(name in all));
if (unknown) throw new Error(`${unknown} is not one of ${Object.keys(all).join(', ')}`);

for (const name of names) {
  // Each starts with fresh preferences, so that a picture does not depend on the one before.
  const studio = await Studio.start();
  try {
    await all[name](studio);
  } finally {
    await studio.close();
  }
}
