import { app, Notification } from 'electron';
import type { Log } from '../../../platform/runtime/log';
import { OPEN, type Toaster } from '../../../platform/runtime/toaster';

/** Windows finds the app by this when a button is pressed. Left to itself, Electron makes a new one at each start. */
const ACTIVATOR = '{6B1F0C52-93D7-4E0A-A6C4-2F58D1B7E930}';
/** More than the Action Center holds for one app. */
const MOST_KEPT = 100;

/**
 * The toasts of the installed app on Windows, which reports a press only to the activator that the app's Start-menu
 * shortcut names. The installer's shortcut names none, so Electron writes it again with its own. A checkout must not
 * use this: its shortcut would open a bare Electron.
 */
export function createWindowsToaster(log: Log): Toaster {
  app.setToastActivatorCLSID(ACTIVATOR);
  // This is what makes Electron register the activator, which has to be done before the first toast is pressed.
  if (!Notification.isSupported()) log.warn('Windows offers no toasts');
  // A notification that is garbage collected hears no press. One that leaves the screen waits in the Action Center.
  const kept = new Set<Notification>();

  return {
    show({ title, message, buttons }, onChoice) {
      const notification = new Notification({
        title,
        body: message,
        actions: buttons.map((text) => ({ type: 'button', text })),
        timeoutType: buttons.length > 0 ? 'never' : 'default',
      });
      const choose = (choice: string | undefined) => choice && kept.delete(notification) && onChoice(choice);
      notification.on('action', ({ actionIndex }) => choose(buttons[actionIndex]));
      notification.on('click', () => choose(OPEN));
      notification.on('failed', (_event, err) => log.warn({ err }, 'A toast could not be shown'));
      kept.add(notification);
      const notices = [...kept].filter(({ actions }) => actions.length === 0);
      for (const old of notices.slice(0, -MOST_KEPT)) kept.delete(old);
      notification.show();
      return () => {
        if (kept.delete(notification)) notification.close();
      };
    },
  };
}
