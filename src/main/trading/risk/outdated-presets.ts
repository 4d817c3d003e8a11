import type { Limits } from '#shared/limits';
import type { Accounts } from '../../markets/accounts/accounts';
import { loginOf } from '../../markets/accounts/tables';
import { storedValuesByKey } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import type { LimitStore } from './limits';

/** What a released preset filled in, where that can allow more than the firm does. */
const OUTDATED: Record<string, { limits: Partial<Limits>; advice: string }> = {
  the5ers_high_stakes: {
    limits: { day_start_time: '00:00', day_start_zone: 'UTC+3', daily_loss_basis: 'higher_of_balance_and_equity' },
    advice: 'If it is with The5ers, its day ends at 17:00 in New York, which in winter is an hour after 00:00 UTC+3.',
  },
  alpha_capital: {
    limits: { day_start_zone: 'UTC+2', max_daily_loss_percent: 5, daily_loss_basis: 'opening_balance' },
    advice: 'If it is with Alpha Capital, its plan may allow only 3% or 4% a day, and there is a preset for each plan.',
  },
};

interface Needs extends Uses<'db' | 'changes'> {
  accounts: Accounts;
  limits: LimitStore;
  inbox: Inbox;
}

/** A preset is copied into an account's limits, which only the trader may change. So the trader is told, once. */
export function tellOfOutdatedPresets({ db, changes, accounts, limits, inbox }: Needs): void {
  const stored = storedValuesByKey(db, false);
  for (const account of accounts.list()) {
    const own = limits.get(loginOf(account));
    for (const [id, { limits: old, advice }] of Object.entries(OUTDATED)) {
      const told = stored(`outdated-preset:${id}:${loginOf(account)}`);
      if (told.get() || Object.entries(old).some(([name, value]) => own[name as keyof Limits] !== value)) continue;
      const body = `${advice} Choose the preset again on the Risk screen, under Account limits.`;
      changes.commit(() => {
        inbox.post({ category: 'risk', severity: 'warning', title: `Check the limits of ${account.name}`, body });
        told.set(true);
      });
    }
  }
}
