import type { Db } from '../db/database';
import type { Clock } from '../runtime/clock';
import type { NewId } from '../runtime/ids';
import type { Log } from '../runtime/log';
import type { Changes } from './changes';

/** What a feature that stores something is built on. Each takes the part that it uses. */
export interface Foundation {
  db: Db;
  changes: Changes;
  clock: Clock;
  newId: NewId;
  log: Log;
}

export type Uses<Names extends keyof Foundation> = Pick<Foundation, Names>;
