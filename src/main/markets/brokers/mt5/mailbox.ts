// The app's half of resources/mt5/mql5/Mailbox.mqh.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type EpochMs, SECOND_MS } from '#shared/units';
import { replaceFile } from '../../../platform/db/files';

export const PROTOCOL = '1';
const LAST_LINE = '.';

export type Row = (string | number)[];

export const toSeconds = (time: EpochMs): number => Math.floor(time / SECOND_MS);
export const fromSeconds = (field: string | undefined): EpochMs => Number(field) * SECOND_MS;

export const textOf = (rows: Row[]): string => [...rows, [LAST_LINE]].map((row) => `${row.join('\t')}\r\n`).join('');

/** The lines that have been written to their end. */
export const rowsOf = (text: string): string[][] =>
  text
    .split(/\r?\n/)
    .slice(0, -1)
    .map((line) => line.split('\t'));

export type Mailbox = ReturnType<typeof mailboxOf>;

/** The files that one login shares with our programs in a terminal. */
export function mailboxOf(dataFolder: string, { server, login }: { server: string; login: string }) {
  const folder = join(dataFolder, 'MQL5', 'Files', 'Countersign', `${server.replace(/[^a-z0-9]/gi, '')}-${login}`);
  const pathOf = (name: string) => join(folder, name);

  /** Null when the file is missing, or the terminal is replacing it just now. */
  function text(name: string): string | null {
    try {
      return readFileSync(pathOf(name), 'utf8');
    } catch {
      return null;
    }
  }

  return {
    pathOf,
    text,

    /** Null unless the file is there and whole. */
    read(name: string): string[][] | null {
      const rows = rowsOf(text(name) ?? '');
      return rows.pop()?.[0] === LAST_LINE ? rows : null;
    },

    /** On Windows this can throw while a program is reading the file. */
    write(name: string, rows: Row[]): void {
      mkdirSync(folder, { recursive: true });
      replaceFile(pathOf(name), textOf(rows));
    },
  };
}
