import { join } from 'node:path';
import { app, type BrowserWindow, dialog, powerSaveBlocker, shell } from 'electron';
import { messageOf } from '#shared/errors';
import { databasePathFrom } from '../../../../mcp-server/database-path';
import { LostDatabase } from '../../../platform/db/backups';
import { explainDiskFault } from '../../../platform/db/faults';
import { restoreNow } from '../../../platform/db/restore';
import { startInstance } from '../instance';
import { questionBeforeQuit } from '../quit-question';
import { joinOrStart } from '../running-app';
import { confirm } from './confirm';
import { startAtLogin } from './login';
import { createTray, setWindowMenu } from './menus';
import { createWindow } from './window';
import { createWindowsToaster } from './windows-toaster';

const APP_ID = 'app.countersign.desktop';

const installation = { databasePath: databasePathFrom(process.env), mainDir: import.meta.dirname };
const background = process.argv.includes('--background');
const icon = join(installation.mainDir, '../../resources/icon.png');
let window: BrowserWindow | undefined;

function raise(): void {
  if (window?.isMinimized()) window.restore();
  window?.show();
}

let sleepBlocker: number | null = null;

function keepAwake(awake: boolean): void {
  if (awake) sleepBlocker ??= powerSaveBlocker.start('prevent-app-suspension');
  else if (sleepBlocker !== null) {
    powerSaveBlocker.stop(sleepBlocker);
    sleepBlocker = null;
  }
}

async function show() {
  raise();
  return { url: null, background };
}

async function run(): Promise<void> {
  await app.whenReady();
  const createToaster = process.platform === 'win32' && app.isPackaged ? createWindowsToaster : undefined;
  const hooks = { background, keepAwake, raiseUi: raise, show, createToaster };
  const outcome = await joinOrStart(installation.databasePath, () => startInstance(installation, hooks));
  if ('running' in outcome) {
    const url = background ? null : (await outcome.running.show()).url;
    if (url) await shell.openExternal(url);
    return app.exit();
  }

  const instance = outcome.started;
  window = createWindow(installation, instance.app, {
    icon,
    visible: !background && !process.argv.includes('--hidden'),
  });
  setWindowMenu(instance.app, raise);
  const tray = createTray(instance.app, icon, raise);
  const { changes } = instance.app;
  changes.on('startup.', ({ action }) => startAtLogin(action === 'startup.enabled'));
  changes.on('backup.restore_scheduled', () => {
    app.relaunch();
    setImmediate(() => instance.stop().finally(() => app.exit()));
  });
  app.on('activate', raise);
  app.on('before-quit', async (event) => {
    event.preventDefault();
    if (tray.isDestroyed()) return;
    const question = questionBeforeQuit(instance.app);
    if (question && !(await confirm(question.message, question.detail, 'Quit'))) return;
    tray.destroy();
    window?.destroy();
    void instance.stop().finally(() => app.exit());
  });
}

/** Throws the error on unless the trader takes the backup. */
async function offerBackup(error: unknown): Promise<void> {
  if (background || !(error instanceof LostDatabase) || !error.backup) throw error;
  const detail = `The last good backup is from ${new Date(error.backup.made_at).toLocaleString()}. Nothing is deleted, and the app starts halted.`;
  if (!(await confirm(`The database is ${error.state}.`, detail, 'Restore the backup'))) throw error;
  restoreNow(installation.databasePath, error.backup.name, Date.now());
  app.relaunch();
  app.exit(1);
}

// Chromium's own files go beside the database, so that two instances never share a profile.
app.setPath('userData', `${installation.databasePath}.window`);
app.setAppUserModelId(APP_ID);
run()
  .catch(offerBackup)
  .catch((error: unknown) => {
    const problem = messageOf(explainDiskFault(error, installation.databasePath));
    console.error(problem);
    if (!background) dialog.showErrorBox('Countersign cannot start', problem);
    app.exit(1);
  });
