import { app, dialog, Menu, nativeImage, Tray } from 'electron';
import type { App } from '../../app/app';
import { trader } from '../../transport/callers';

/** Asks a question whose safe answer, Cancel, is the default. */
export async function confirm(message: string, detail: string, yes: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    message,
    detail,
    buttons: ['Cancel', yes],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

async function haltAndFlatten(core: App, raise: () => void): Promise<void> {
  const detail =
    'This cancels every pending order and closes every position on every account, those opened by hand too.';
  if (!(await confirm('Halt and flatten?', detail, 'Halt and flatten'))) return;
  raise();
  await core.dispatch(trader('tray'), 'halt_and_flatten', { close_positions: true });
}

export function createTray(core: App, icon: string, raise: () => void): Tray {
  const tray = new Tray(nativeImage.createFromPath(icon).resize({ width: 32 }));
  tray.setToolTip('Countersign');
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: 'Open Countersign', click: raise },
      {
        label: 'Halt trading',
        click: () => void core.dispatch(trader('tray'), 'halt_trading', { reason: 'Halted from the tray.' }),
      },
      { label: 'Halt and flatten…', click: () => void haltAndFlatten(core, raise) },
      { type: 'separator' },
      { label: 'Quit', click: () => app.quit() },
    ]),
  );
  return tray.on('click', raise);
}
