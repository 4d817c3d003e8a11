import { eq, isNull, sql } from 'drizzle-orm';
import { notFound } from '../../shared/errors';
import { PRACTICE_ACCOUNT_ID } from '../../shared/trading';
import { PRACTICE_LOGIN, PRACTICE_SERVER } from '../brokers/practice/practice-broker';
import { PRACTICE_CURRENCY } from '../brokers/practice/specs';
import type { Uses } from '../events/foundation';
import { type Account, accounts } from './tables';

export type Accounts = ReturnType<typeof createAccounts>;

export function createAccounts({ db, clock }: Uses<'db' | 'clock'>) {
  db.insert(accounts)
    .values({
      id: PRACTICE_ACCOUNT_ID,
      name: 'Practice',
      broker: 'practice',
      label: 'practice',
      server: PRACTICE_SERVER,
      login: PRACTICE_LOGIN,
      currency: PRACTICE_CURRENCY,
      isDefault: true,
      createdAt: clock.now(),
    })
    .onConflictDoNothing()
    .run();

  const select = () => db.select().from(accounts);
  const active = select().where(isNull(accounts.archivedAt)).orderBy(accounts.createdAt).prepare();
  const theDefault = select().where(eq(accounts.isDefault, true)).prepare();
  const byId = select()
    .where(eq(accounts.id, sql.placeholder('id')))
    .prepare();

  return {
    list: (): Account[] => active.all(),

    /** The default account when no id is given. Archived accounts are found too, for their records. */
    get(id?: string): Account {
      const account = id === undefined ? theDefault.get() : byId.get({ id });
      if (!account) throw notFound('account', id ?? 'default', 'list_accounts');
      return account;
    },
  };
}
