import { platform } from 'node:os';
import notifier from 'node-notifier';
import { SECOND_MS } from '#shared/units';
import type { Log } from './log';

export interface Toast {
  title: string;
  message: string;
  buttons: string[];
  lifetimeMs: number;
}

/** Stands for a click on the toast itself. */
export const OPEN = 'Open';

export interface Toaster {
  /** Shows a toast, and returns the function that takes it down. */
  show(toast: Toast, onChoice: (choice: string) => void): () => void;
}

const APP_NAME = 'Countersign';

/** Linux notification servers read the body as markup, and notify-send reads its backslashes as escapes. */
const escapeForLinux = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('\\', '\\\\');

/** How each system shows and removes a toast. Linux can only replace one, and reports no click on the body. */
function optionsFor({ title, message, buttons, lifetimeMs }: Toast, id: number, appID: string | undefined) {
  const timeout = Math.ceil(lifetimeMs / SECOND_MS);
  if (platform() === 'win32') {
    return {
      show: { title, message, actions: buttons, id, appID, duration: 'long' as const },
      remove: { close: id, appID },
    };
  }
  const group = `countersign-${id}`;
  if (platform() === 'darwin') {
    return { show: { title, message, actions: buttons, group, timeout }, remove: { message: ' ', remove: group } };
  }
  const common = { title, 'app-name': APP_NAME, hint: `string:x-canonical-private-synchronous:${group}` };
  return {
    show: { ...common, message: escapeForLinux(message), actions: [...buttons, OPEN], timeout },
    remove: { ...common, message: 'This no longer needs you.', timeout: 1, transient: true },
  };
}

/** `appID` is the id under which the Windows installer registered the app, when it did. */
export function createDesktopToaster(log: Log, appID?: string): Toaster {
  let lastId = process.pid * 1000;
  return {
    show(toast, onChoice) {
      const options = optionsFor(toast, ++lastId, appID);
      let answered = false;
      // Each toast has its own callback. The notifier's shared events cannot tell two toasts apart.
      notifier.notify(options.show, (err, response, metadata) => {
        if (err) log.warn({ err }, 'A toast could not be shown');
        const pressed = metadata?.activationValue ?? metadata?.activationType;
        const choice = toast.buttons.find((button) => button === pressed) ?? (response === 'activate' ? OPEN : null);
        // A Windows toast that timed out is still in the Action Center.
        answered = choice !== null || platform() !== 'win32';
        if (choice) onChoice(choice);
      });
      return () => {
        if (!answered) notifier.notify(options.remove, () => {});
      };
    },
  };
}
