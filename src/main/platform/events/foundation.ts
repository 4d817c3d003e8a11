import type { Settings } from '#shared/catalogue/settings';
import type { Db } from '../db/database';
import type { Host, Later } from '../runtime/host';
import type { Changes } from './changes';

/** What a feature is built on, whatever its area. Each names the parts that it uses. */
export type Uses<Names extends keyof Parts> = Pick<Parts, Names>;
type Parts = Host & Later & { db: Db; changes: Changes; settings(): Settings };

export type Foundation = Uses<'db' | 'changes' | 'clock' | 'newId' | 'log'>;
