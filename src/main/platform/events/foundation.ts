import type { Settings } from '#shared/catalogue/settings';
import type { Db } from '../db/database';
import type { Host, Root } from '../runtime/host';
import type { Changes } from './changes';

/** What a feature is built on, whatever its area. Each names the parts that it uses. */
export type Uses<Names extends keyof Parts> = Pick<Parts, Names>;
type Parts = Host & Root & { db: Db; changes: Changes; settings(): Settings };

export type Foundation = Uses<'db' | 'changes' | 'clock' | 'newId' | 'log'>;
