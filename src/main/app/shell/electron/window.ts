import { join } from 'node:path';
import { app, BrowserWindow, ipcMain, nativeTheme, session } from 'electron';
import { IPC_CALL, IPC_EVENT } from '#shared/bridge';
import type { Output } from '#shared/catalogue';
import { unwrap } from '#shared/errors';
import { trader } from '../../api/callers';
import type { App } from '../../wiring/app';
import { type Installation, rendererDirOf } from '../instance';

function lockDown(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
  session.defaultSession.setPermissionRequestHandler((_contents, permission, grant) =>
    grant(permission === 'clipboard-sanitized-write'),
  );
  // The spell checker downloads its dictionaries.
  session.defaultSession.setSpellCheckerEnabled(false);
}

/** The app's one window. Closing it only hides it: the app lives on in the tray. */
export function createWindow(
  installation: Installation,
  core: App,
  { icon, visible }: { icon: string; visible: boolean },
) {
  lockDown();
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 1024,
    minHeight: 640,
    show: visible,
    icon,
    backgroundColor: '#0e1117',
    autoHideMenuBar: true,
    webPreferences: {
      preload: join(installation.mainDir, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      // A card must sound and count down while the window is hidden.
      backgroundThrottling: false,
    },
  });
  const { webContents } = window;

  const caller = trader('window');
  ipcMain.handle(IPC_CALL, (event, operation: unknown, input: unknown) => {
    if (event.senderFrame !== webContents.mainFrame) throw new Error('Only the app’s own page may call it');
    return core.dispatch(caller, String(operation), input);
  });

  core.changes.subscribe((event) => {
    if (window.isDestroyed()) return;
    webContents.send(IPC_EVENT, event);
    if (event.type !== 'change' || event.action !== 'request.awaiting_approval' || window.isFocused()) return;
    // Never with focus: a keystroke meant for another program must not land here.
    if (!window.isVisible()) window.showInactive();
    window.flashFrame(true);
  });

  window.on('focus', () => window.flashFrame(false));
  window.on('close', (event) => {
    event.preventDefault();
    window.hide();
  });
  webContents.on('render-process-gone', () => webContents.reload());
  void window.loadFile(join(rendererDirOf(installation), 'index.html'));
  void core.dispatch(caller, 'get_view_choices', {}).then((answer) => {
    const { theme } = (unwrap(answer) as Output<'get_view_choices'>).choices;
    if (theme === 'light' || (theme === 'auto' && !nativeTheme.shouldUseDarkColors))
      window.setBackgroundColor('#f6f7f9');
  });
  return window;
}
