import type { Check } from '#shared/checks';
import type { Adapters } from '../brokers/adapter';
import type { Accounts } from './accounts';
import type { Account } from './tables';

export type BrokerChecks = (accountId?: string) => Promise<Check[]>;

async function under(heading: string, ...lists: (Promise<Check[]> | undefined)[]): Promise<Check[]> {
  const checks = (await Promise.all(lists)).flatMap((list) => list ?? []);
  return checks.map((check) => ({ ...check, name: `${heading}: ${check.name}` }));
}

/** Asks the adapters what is wrong. Each check's name begins with its account's, or with its broker's. */
export function createBrokerChecks({ accounts, adapters }: { accounts: Accounts; adapters: Adapters }): BrokerChecks {
  const setupOf = ({ broker, binding }: Account) => (binding ? adapters[broker].setup : undefined);

  return async (accountId) => {
    if (accountId !== undefined) {
      const account = accounts.get(accountId);
      return under(account.name, setupOf(account)?.checkShared?.(), setupOf(account)?.check(account));
    }
    const lists = [
      ...Object.values(adapters).map(({ about, setup }) => under(about.name, setup?.checkShared?.())),
      ...accounts.list().map((account) => under(account.name, setupOf(account)?.check(account))),
    ];
    return (await Promise.all(lists)).flat();
  };
}
