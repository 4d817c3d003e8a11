import type { HandlersFor } from '../../shared/catalogue';
import type { AccountView, accountOperations } from '../../shared/catalogue/accounts';
import { toMajor } from '../../shared/money';
import { moneyKindOf } from '../../shared/trading';
import { toIso } from '../../shared/units';
import { WHOLE_LIST } from '../db/paging';
import { tradeSourceOf, type Venue, type Venues } from './venues';

export function accountView({ account, feed, offlineReason }: Venue): AccountView {
  const { id, name, label, server, login, currency } = account;
  return {
    id,
    name,
    label,
    money: moneyKindOf(label, 'live'),
    server,
    login,
    currency,
    feed: feed.kind(),
    is_default: account.isDefault,
    online: offlineReason() === null,
    offline_reason: offlineReason(),
    market_time: toIso(feed.now()),
  };
}

export const accountHandlers = (venues: Venues): HandlersFor<typeof accountOperations> => ({
  list_accounts: () => ({ accounts: venues.all().map(accountView), ...WHOLE_LIST }),

  async get_account_info({ account_id, mode }) {
    const venue = venues.get(account_id, mode);
    const state = await venue.reader.state();
    const { currency } = venue.account;
    return {
      ...tradeSourceOf(venue),
      account: accountView(venue),
      balance: toMajor(state.balance, currency),
      equity: toMajor(state.equity, currency),
      margin: toMajor(state.margin, currency),
      free_margin: toMajor(state.freeMargin, currency),
      notes: [],
    };
  },
});
