import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';

/** One argument of a desktop entry's Exec line. */
const quoted = (text: string) => `"${text.replace(/["`$\\]/g, '\\\\$&').replaceAll('%', '%%')}"`;

/** Electron has no login item on Linux, where an autostart entry does the same. */
export function startAtLogin(openAtLogin: boolean): void {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), '--hidden'];
  const entry = join(app.getPath('appData'), 'autostart', 'countersign.desktop');
  if (process.platform !== 'linux') app.setLoginItemSettings({ openAtLogin, args });
  else if (!openAtLogin) rmSync(entry, { force: true });
  else {
    const command = [process.env.APPIMAGE ?? process.execPath, ...args].map(quoted).join(' ');
    mkdirSync(dirname(entry), { recursive: true });
    writeFileSync(entry, `[Desktop Entry]\nType=Application\nName=Countersign\nExec=${command}\n`);
  }
}
