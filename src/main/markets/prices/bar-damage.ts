import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type Sqlite from 'better-sqlite3';
import { AppError } from '#shared/errors';
import { isIntact, passesCheck, type SetAside } from '../../platform/db/files';

/** Reading through a larger file at every start would hold up the protections. */
const CHECKED_WHOLE_BYTES = 128 * 1024 ** 2;

const LOSS =
  'Imported price history was lost, and a replay has no prices until you import it again. Bars from a terminal are ' +
  'downloaded again by themselves. Your trades, limits and protections are not affected.';

const suspicionPath = (path: string) => `${path}.suspect`;

/** Covers all that opening the store reads. */
function passesShortCheck(sqlite: Sqlite.Database): boolean {
  sqlite.prepare('select count(*) from blocks').get();
  return passesCheck(sqlite, 'series') && passesCheck(sqlite, 'chunks');
}

export function setAsideDamagedBars(path: string, setAside: SetAside): void {
  if (existsSync(path)) {
    const whole = statSync(path).size <= CHECKED_WHOLE_BYTES || existsSync(suspicionPath(path));
    if (!isIntact(path, whole ? passesCheck : passesShortCheck)) setAside(path, LOSS);
  }
  rmSync(suspicionPath(path), { force: true });
}

/** For damage that is met in use. The next start checks the whole file. */
export function noteDamage(path: string): AppError {
  writeFileSync(suspicionPath(path), '');
  return new AppError('bad_file', `${path} is damaged. Restart Countersign, and import your history again.`);
}
