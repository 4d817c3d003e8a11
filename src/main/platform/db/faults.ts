import { dirname } from 'node:path';
import { AppError, messageOf } from '#shared/errors';

const DAMAGE = /^SQLITE_(CORRUPT|NOTADB|ERROR)/;
const NO_ROOM = /^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)$/;
const NO_RIGHT = /^(EROFS|EACCES|EPERM|SQLITE_(READONLY|CANTOPEN|PERM).*)$/;
const FAILING = /^(EIO|SQLITE_IOERR.*)$/;

const faultOf = (error: unknown) => (error ?? {}) as Partial<NodeJS.ErrnoException>;

/** Whether SQLite found fault with what a file holds. A full, locked or read-only disk says nothing about that. */
export const isDamage = (error: unknown): boolean => DAMAGE.test(faultOf(error).code ?? '');

/** Words a failure of the disk for the trader. Any other error comes back as it is. */
export function explainDiskFault(error: unknown, databasePath: string): unknown {
  const { code = '', syscall, path = databasePath } = faultOf(error);
  const folder = dirname(path);
  const explained = (problem: string) =>
    new AppError('unavailable', `${problem} Then try again. (${messageOf(error)})`, { cause: error });
  if (NO_ROOM.test(code)) return explained(`The disk that holds ${folder} is full. Free some space on it.`);
  // On a read-only or unplugged disk, making a folder fails as if a parent were missing.
  if (NO_RIGHT.test(code) || syscall === 'mkdir') {
    return explained(
      `Countersign cannot write in ${folder}. Make that folder and its files writable, or copy them to another ` +
        'disk and point COUNTERSIGN_DB_PATH at the copy.',
    );
  }
  if (FAILING.test(code))
    return explained(`The disk that holds ${folder} failed. See that it is connected and has room.`);
  return error;
}
