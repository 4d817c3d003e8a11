import type { HandlersFor } from '#shared/catalogue';
import type { AccountView, accountOperations } from '#shared/catalogue/accounts';
import { AppError } from '#shared/errors';
import { toMajor } from '#shared/money';
import { moneyKindOf } from '#shared/trading';
import { toIso } from '#shared/units';
import { WHOLE_LIST } from '../../platform/db/paging';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import type { Accounts } from './accounts';
import { type Account, awaitsTerminal, loginOf } from './tables';
import type { Terminals } from './terminals';
import { tradeSourceOf, type Venue, type Venues } from './venues';

const MAX_AWAITING = 10;

export function accountView({ account, feed, offlineReason }: Venue): AccountView {
  const { id, name, label, server, login, currency, terminal } = account;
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
    awaiting_terminal: awaitsTerminal(account),
    terminal: terminal && {
      path: terminal.path,
      company: terminal.company,
      hedging: terminal.hedging,
      server_kind: terminal.serverKind,
      timezone: terminal.timezone,
      commission_per_lot: terminal.commissionPerLot,
    },
  };
}

export interface AccountNeeds extends Uses<'changes' | 'hasOpenBusiness'> {
  accounts: Accounts;
  venues: Venues;
  terminals: Terminals;
  inbox: Inbox;
}

export function accountHandlers(needs: AccountNeeds): HandlersFor<typeof accountOperations> {
  const { changes, accounts, venues, terminals, inbox, hasOpenBusiness } = needs;
  const viewOf = ({ id }: Account) => accountView(venues.get(id));
  const one = (account: Account) => ({ account: viewOf(account) });

  return {
    list_accounts: () => ({ accounts: accounts.list().map(viewOf), ...WHOLE_LIST }),

    async get_account_info({ account_id, mode }) {
      const venue = venues.get(account_id, mode);
      const state = await venue.reader.state();
      const { currency } = venue.account;
      return {
        ...tradeSourceOf(venue),
        account: accountView(venue),
        balance: toMajor(state.balance, currency),
        equity: toMajor(state.equity, currency),
        credit: toMajor(state.credit ?? 0, currency),
        margin: toMajor(state.margin, currency),
        free_margin: toMajor(state.freeMargin, currency),
        notes: state.netting ? ['The account nets: it holds one position per symbol.'] : [],
      };
    },

    create_account({ name, server, login: number }, { actor }) {
      const login = String(number);
      const listed = accounts.list();
      const twin = listed.find((other) => loginOf(other).toLowerCase() === `${server}/${login}`.toLowerCase());
      if (twin) throw new AppError('conflict', `That login is already the account ${twin.name} (${twin.id}).`);
      if (listed.filter(awaitsTerminal).length >= MAX_AWAITING) {
        throw new AppError('conflict', `${MAX_AWAITING} accounts already wait for a terminal. Delete one first.`);
      }
      // Real money until the trader says otherwise. The currency is read from the terminal when it is connected.
      const { label = 'personal', currency = 'USD' } = accounts.withLogin(server, login) ?? {};
      return changes.commit(() => {
        const account = accounts.add(actor, { name, server, login, label, currency, terminal: null });
        const body = 'To use it, log a terminal in to it and choose Connect MetaTrader 5 in Accounts.';
        inbox.post({ category: 'system', title: 'An account waits for its terminal', body, quoted: name });
        return one(account);
      });
    },

    update_account({ account_id, name }, { actor }) {
      const account = accounts.getActive(account_id);
      return one(name === undefined ? account : accounts.change(actor, 'updated', account.id, { name }));
    },

    set_default_account({ account_id }, { actor }) {
      const account = accounts.getActive(account_id);
      if (awaitsTerminal(account)) {
        throw new AppError('conflict', `${account.name} has no terminal yet. The trader connects one in Accounts.`);
      }
      return one(accounts.setDefault(actor, account.id));
    },

    async delete_account({ account_id }, { actor }) {
      const account = accounts.get(account_id);
      if (account.archivedAt !== null) return one(account);
      if (account.broker === 'practice') throw new AppError('conflict', 'The practice account cannot be deleted.');
      if (hasOpenBusiness({ accountId: account.id })) {
        const advice = 'Call list_active_trades and list_trade_requests, and end them first.';
        throw new AppError('conflict', `${account.name} has open trades or requests. ${advice}`);
      }
      if (account.terminal && actor.kind !== 'person') {
        const why = 'its losses would stop counting towards the global limits';
        throw new AppError('forbidden', `Only the trader can delete a connected account, in Accounts: ${why}.`);
      }
      const archived = accounts.archive(actor, account);
      await terminals.of(archived).restart();
      return one(archived);
    },
  };
}
