import { app, Menu, type MenuItemConstructorOptions, nativeImage, Tray } from 'electron';
import type { Output } from '#shared/catalogue';
import { unwrap } from '#shared/errors';
import { describeFlatten } from '../../../trading/orders/goals/reports';
import { trader } from '../../api/callers';
import type { App } from '../../wiring/app';
import { confirm } from './confirm';

async function haltAndFlatten(core: App, raise: () => void): Promise<void> {
  const { accounts } = unwrap(await core.dispatch(trader('tray'), 'preview_flatten', {})) as Output<'preview_flatten'>;
  if (!(await confirm('Halt and flatten?', describeFlatten(accounts), 'Halt and flatten'))) return;
  raise();
  const trade_ids = accounts.flatMap(({ trades }) => trades.map(({ trade_id }) => trade_id));
  await core.dispatch(trader('tray'), 'halt_and_flatten', { close_positions: true, trade_ids });
}

const commandsOf = (core: App, raise: () => void): MenuItemConstructorOptions[] => [
  {
    label: 'Halt trading',
    click: () => void core.dispatch(trader('tray'), 'halt_trading', { reason: 'Halted from the menu.' }),
  },
  { label: 'Halt and flatten…', click: () => void haltAndFlatten(core, raise) },
  { type: 'separator' },
  { label: 'Quit', accelerator: 'CommandOrControl+Q', click: () => app.quit() },
];

/** The window has the tray's commands too, since some desktops show no tray. It has no developer tools. */
export function setWindowMenu(core: App, raise: () => void): void {
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      { label: 'Countersign', submenu: commandsOf(core, raise) },
      { role: 'editMenu' },
      { label: 'View', submenu: [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'reload' }] },
    ]),
  );
}

export function createTray(core: App, icon: string, raise: () => void): Tray {
  const tray = new Tray(nativeImage.createFromPath(icon).resize({ width: 32 }));
  tray.setToolTip('Countersign');
  tray.setContextMenu(
    Menu.buildFromTemplate([{ label: 'Open Countersign', click: raise }, ...commandsOf(core, raise)]),
  );
  return tray.on('click', raise);
}
