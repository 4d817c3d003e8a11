import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { decodeText } from '#shared/decode';
import { AppError } from '#shared/errors';
import { MINUTE_MS } from '#shared/units';
import type { Clock } from '../../platform/runtime/clock';

const POLL_MS = 500;
const UPDATE_LIMIT_MS = 5 * MINUTE_MS;
/** The line that names the start's settings is written within moments of the start. */
const SETTINGS_LIMIT_MS = MINUTE_MS;
const HANDED_OVER = /LiveUpdate\s+start\b[^\n]*\n/;
const STARTED = /build \d+ started/;
const HAS_SETTINGS = /initialized from start config/;
const ENDED = /\b(exit with code|stopped with|shutdown with) /;

const NOT_BACK =
  'The tester’s terminal closed to update itself, and has not come back. The update may be waiting for your ' +
  'permission. Let it finish, close the terminal, and test again.';
const BACK_IDLE = 'The tester’s terminal updated itself, and opened again without the test. Close it, and test again.';

/** Gives a way to read what a terminal adds to its journal from now on. It has one file for each day. */
export function followJournal(folder: string): () => string {
  const days = () => globSync('[Ll]ogs/[0-9]*.log', { cwd: folder }).sort();
  const read = (day: string) => decodeText(readFileSync(join(folder, day)), { charset: 'utf-16le' });
  const [latest] = days().slice(-1);
  const known = latest ? read(latest).length : 0;
  return () =>
    days()
      .filter((day) => day >= (latest ?? ''))
      .map((day) => read(day).slice(day === latest ? known : 0))
      .join('');
}

export const isUpdating = (journal: string): boolean => HANDED_OVER.test(journal);

/**
 * A terminal with an update waiting starts its updater and ends, and the updater starts it again. That one is no
 * child of ours, so only the journal tells when it has ended too.
 */
export async function outlastUpdate(journal: () => string, clock: Clock, signal: AbortSignal, limitMs: number) {
  const began = clock.now();
  let backAt: number | undefined;
  for (; clock.now() - began < limitMs; await sleep(POLL_MS, null, { signal })) {
    const since = journal().split(HANDED_OVER).at(-1) ?? '';
    const start = since.search(STARTED);
    if (start < 0) {
      if (clock.now() - began > UPDATE_LIMIT_MS) throw new AppError('unavailable', NOT_BACK);
      continue;
    }
    if (ENDED.test(since.slice(start))) return;
    backAt ??= clock.now();
    if (!HAS_SETTINGS.test(since) && clock.now() - backAt > SETTINGS_LIMIT_MS)
      throw new AppError('unavailable', BACK_IDLE);
  }
  throw new AppError('unavailable', 'The tester’s terminal updated itself, and has not finished the test. Close it.');
}
