import { type Actor, SYSTEM } from '#shared/actor';
import { AppError, messageOf } from '#shared/errors';
import { storedValue } from '../../../../platform/db/stored-value';
import type { Uses } from '../../../../platform/events/foundation';
import type { Inbox } from '../../../../platform/inbox/inbox';
import { createLink, type Link } from '../link';
import { type AddOnFiles, addOnFilesOf } from './add-on-files';
import { isUserFolder } from './user-folder';

export const WIZARD = 'In Accounts, choose Connect NinjaTrader';
const NOT_INSTALLED = `The add-on is not installed in NinjaTrader. ${WIZARD}.`;
const FOLDER_GONE = `NinjaTrader’s user folder is no longer where it was. ${WIZARD}, and install the add-on in the new one.`;

export interface InstallationNeeds extends Uses<'db' | 'changes' | 'clock' | 'log' | 'installDir'> {
  inbox: Inbox;
}

export type Installation = ReturnType<typeof createInstallation>;

/** The one NinjaTrader that the app works with: its user folder, our files there, and the link to the add-on. */
export function createInstallation({ db, changes, clock, log, installDir, inbox }: InstallationNeeds) {
  const stored = storedValue<string | null>(db, 'ninjatrader-folder', null);
  const announced = storedValue<string | null>(db, 'ninjatrader-build-announced', null);
  let shipped: AddOnFiles | undefined;
  let present: Link | null = null;
  let isClosed = false;

  const files = () => (shipped ??= addOnFilesOf(installDir));

  function open(userFolder: string): Link {
    const link = createLink({ clock, log, userFolder });
    let last = link.status();
    link.subscribe(async () => {
      const { state, build } = link.status();
      if (link !== present || (state === last.state && build === last.build)) return;
      last = link.status();
      changes.record(SYSTEM, state === 'online' ? 'add_on.online' : 'add_on.offline', 'ninjatrader');
    });
    return link;
  }

  /** The link, or why there is none. A folder that is back, as a network drive may be, is taken up again. */
  function link(): Link | string {
    if (present) return present;
    if (isClosed) return 'The app is closing.';
    const folder = stored.get();
    if (folder === null) return NOT_INSTALLED;
    if (!isUserFolder(folder)) return FOLDER_GONE;
    present = open(folder);
    return present;
  }

  async function hangUp(): Promise<void> {
    const old = present;
    present = null;
    await old?.close();
  }

  function editing(what: string, edit: () => void): void {
    try {
      edit();
    } catch (error) {
      const advice = 'Close NinjaTrader, let Countersign write to Documents if Windows has blocked it, and try again.';
      throw new AppError('unavailable', `The add-on could not be ${what}. ${advice} The error is: ${messageOf(error)}`);
    }
  }

  /** Code with full rights in NinjaTrader is changed only by the trader, so a new version is only announced. */
  function announceUpdate(folder: string): void {
    if (files().stateIn(folder) !== 'outdated' || announced.get() === files().build) return;
    changes.commit(() => {
      announced.set(files().build);
      const body = `${WIZARD}, and press Update the add-on. NinjaTrader must then compile it.`;
      inbox.post({ category: 'system', severity: 'warning', title: 'The NinjaTrader add-on needs an update', body });
    });
  }

  const atStart = link();
  try {
    if (typeof atStart !== 'string') announceUpdate(atStart.userFolder);
  } catch (err) {
    log.warn({ err }, 'The NinjaTrader add-on’s files could not be read');
  }

  return {
    folder: stored.get,
    files,
    link,

    /** Waits a moment for an add-on that has yet to dial a link that was just opened. */
    async readyLink(): Promise<Link> {
      const found = link();
      if (typeof found === 'string') throw new AppError('unavailable', found);
      await found.ready();
      return found;
    },

    async install(actor: Actor, folder: string): Promise<void> {
      editing('installed', () => files().install(folder));
      const hasMoved = folder !== stored.get();
      changes.commit(() => {
        stored.set(folder);
        changes.record(actor, 'add_on.installed', 'ninjatrader', { folder, build: files().build });
      });
      if (hasMoved) await hangUp();
      link();
    },

    async remove(actor: Actor): Promise<void> {
      const folder = stored.get();
      if (folder === null) return;
      editing('removed', () => files().remove(folder));
      changes.commit(() => {
        stored.set(null);
        changes.record(actor, 'add_on.removed', 'ninjatrader', { folder });
      });
      await hangUp();
    },

    close(): Promise<void> {
      isClosed = true;
      return hangUp();
    },
  };
}
