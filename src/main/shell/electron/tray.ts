import { app, Menu, nativeImage, Tray } from 'electron';
import type { App } from '../../app/app';
import { trader } from '../../transport/callers';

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
      { type: 'separator' },
      { label: 'Quit', click: () => app.quit() },
    ]),
  );
  return tray.on('click', raise);
}
