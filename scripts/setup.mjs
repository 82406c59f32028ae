// Installs whatever is missing to run the editor, and with --tests to test it. It needs nothing but Node and npm.
// A `knoll` that npm installed runs it too, before it first opens the editor.
import { installElectron } from './setup/electron.mjs';
import { installNodePackages } from './setup/node-packages.mjs';
import { EDITOR_NEEDS, installSystemPackages, TEST_NEEDS } from './setup/system-packages.mjs';

process.chdir(`${import.meta.dirname}/..`);
try {
  installSystemPackages([...EDITOR_NEEDS, ...(process.argv.includes('--tests') ? TEST_NEEDS : [])]);
  installNodePackages();
  installElectron();
} catch (error) {
  console.error(`Set-up stopped. ${error.message}`);
  process.exitCode = 1;
}
