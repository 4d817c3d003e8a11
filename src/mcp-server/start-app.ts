// Starts the app and exits at once, which leaves the app with no living parent. An agent that ends the relay with
// all its descendants, as `taskkill /T` does, then cannot end an app that is watching open trades.
import { spawn } from 'node:child_process';
import { join } from 'node:path';

const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
// Under Electron this program is the app itself. A packaged one ignores the folder that it is given.
const target = join(import.meta.dirname, process.versions.electron ? '../..' : 'cli.js');

// A detached process has no console. `windowsHide` would make Windows hide the first window that the app shows.
spawn(process.execPath, [target, '--background'], { env, stdio: ['ignore', 'ignore', 'inherit'], detached: true })
  .on('error', (error) => console.error(error.message))
  .unref();
