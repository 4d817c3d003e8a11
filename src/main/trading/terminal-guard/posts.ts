import { existsSync, statSync, writeFileSync } from 'node:fs';
import type { Actor } from '#shared/actor';
import { AppError, messageOf } from '#shared/errors';
import { type Account, loginOf } from '../../markets/accounts/tables';
import { mailboxOf, PROTOCOL, type Row, rowsOf, textOf } from '../../markets/brokers/mt5/mailbox';
import { storedValuesByKey } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import type { Standing } from '../orders/path/standing';
import { deedsOf, readStatus } from './reports';

const TERMS = 'guard-terms.txt';
const RECORD = 'guard-record.txt';
const OFF = 'off';

interface Stored {
  enabled: boolean;
  /** The terminal's data folder, so that the guard can be switched off while the account is offline. */
  folder: string;
  /** How many bytes of the guard's record have been taken in. */
  heard: number;
}

export interface PostNeeds extends Uses<'db' | 'changes' | 'clock' | 'newId'> {
  standing: Standing;
}

export type Post = ReturnType<ReturnType<typeof createPosts>>;

/** The app's end of each login's guard: whether it is on, and the files between the two. */
export function createPosts({ db, changes, clock, newId, standing }: PostNeeds) {
  const storedAs = storedValuesByKey<Stored | null>(db, null);
  const issued = new Map<string, { content: string; id: string; ids: string[] }>();
  const swept = new Set<string>();
  let beats = 0;

  return (account: Account) => {
    const name = `terminal-guard:${loginOf(account)}`;
    const stored = storedAs(name);
    const mailboxIn = (folder: string) => mailboxOf(folder, account);
    const recordSizeIn = (folder: string) =>
      statSync(mailboxIn(folder).pathOf(RECORD), { throwIfNoEntry: false })?.size ?? 0;

    function state(): 'off' | 'on' | 'lapsed' {
      if (!stored.get()?.enabled) return 'off';
      return standing.holds(name, 'on') ? 'on' : 'lapsed';
    }

    function dismissFrom(folder: string): void {
      const mailbox = mailboxIn(folder);
      if (existsSync(mailbox.pathOf(TERMS))) mailbox.write(TERMS, [[PROTOCOL, loginOf(account), OFF, OFF]]);
      issued.delete(name);
    }

    function beat(word = `${clock.now()}-${++beats}`): void {
      const folder = state() === 'on' && stored.get()?.folder;
      if (!folder) return;
      try {
        writeFileSync(mailboxIn(folder).pathOf('guard-beat.txt'), textOf([[word]]));
      } catch {
        // A heartbeat that cannot be written is one that has stopped, and the guard knows what to do then.
      }
    }

    return {
      state,
      beat,
      folder: () => stored.get()?.folder ?? null,
      /** The latest terms, and the few before them that the guard may still hold. */
      issued: () => issued.get(name),

      /** What the trader had agreed to when the guard's terms were last written. Null while it has none. */
      writtenRevision(): string | null {
        const folder = stored.get()?.folder;
        const [, , , revision = OFF] = (folder && mailboxIn(folder).read(TERMS)?.[0]) || [];
        return revision === OFF ? null : revision;
      },

      status(folder = stored.get()?.folder) {
        return folder ? readStatus(mailboxIn(folder), clock.now()) : null;
      },

      /** Leaves the guard idle, though switched on, until its next terms. */
      withdrawTerms: () => dismissFrom((stored.get() as Stored).folder),

      enable(actor: Actor, folder: string): void {
        const earlier = stored.get();
        const heard = earlier?.folder === folder ? earlier.heard : recordSizeIn(folder);
        changes.commit(() => {
          stored.set({ enabled: true, folder, heard });
          standing.sign(name, 'on');
          changes.record(actor, 'guard.enabled', account.id);
        });
        swept.clear();
      },

      disable(actor: Actor): void {
        const earlier = stored.get();
        if (!earlier?.enabled) return;
        try {
          dismissFrom(earlier.folder);
        } catch (error) {
          const advice = 'Try again, or remove it from its chart.';
          throw new AppError(
            'unavailable',
            `The guard could not be told, so it is still on. ${advice} ${messageOf(error)}`,
          );
        }
        changes.commit(() => {
          stored.set({ ...earlier, enabled: false });
          standing.sign(name, 'off');
          changes.record(actor, 'guard.disabled', account.id);
        });
      },

      /** Leaves no terms behind that the app does not stand by: in a former terminal, or from before a restore. */
      settleIn(folder: string): void {
        const earlier = stored.get();
        if (earlier && earlier.folder !== folder) {
          dismissFrom(earlier.folder);
          stored.set({ ...earlier, folder, heard: recordSizeIn(folder) });
        } else if (earlier && recordSizeIn(folder) < earlier.heard) {
          // The record was deleted, and the next one is read from its start however long it grows.
          stored.set({ ...earlier, heard: 0 });
        }
        if (state() === 'on' || swept.has(`${name}:${folder}`)) return;
        dismissFrom(folder);
        swept.add(`${name}:${folder}`);
      },

      /** Writes them unless the file holds them already. */
      publish(revision: string, terms: Row[]): void {
        const { folder, heard } = stored.get() as Stored;
        // New terms are also how the guard learns that its record has been taken in.
        const content = JSON.stringify([revision, heard, terms]);
        const earlier = issued.get(name);
        const id = earlier?.content === content ? earlier.id : newId('trm');
        const rows = [[PROTOCOL, loginOf(account), id, revision], ...terms];
        const mailbox = mailboxIn(folder);
        if (mailbox.text(TERMS) !== textOf(rows)) mailbox.write(TERMS, rows);
        if (id !== earlier?.id) issued.set(name, { content, id, ids: [id, ...(earlier?.ids ?? [])].slice(0, 5) });
      },

      /** What the guard has put on record since `markHeard` was last called. Null for nothing. */
      news() {
        const earlier = stored.get();
        if (!earlier || recordSizeIn(earlier.folder) === earlier.heard) return null;
        const record = Buffer.from(mailboxIn(earlier.folder).text(RECORD) ?? '');
        // A shorter record is a new one.
        const from = record.length < earlier.heard ? 0 : earlier.heard;
        const heard = record.lastIndexOf('\n') + 1;
        if (heard <= from) return null;
        return {
          deeds: deedsOf(rowsOf(record.subarray(from).toString())),
          markHeard: () => stored.set({ ...(stored.get() ?? earlier), heard }),
        };
      },
    };
  };
}
