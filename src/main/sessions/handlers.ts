import type { HandlersFor } from '../../shared/catalogue';
import { DEFAULT_DATA_PACKAGE_ID } from '../../shared/catalogue/data-packages';
import type { sessionOperations } from '../../shared/catalogue/sessions';
import { AppError } from '../../shared/errors';
import type { Accounts } from '../accounts/accounts';
import type { Venues } from '../accounts/venues';
import { resolveSymbol } from '../brokers/symbols';
import { pageOf } from '../db/paging';
import type { KillSwitch } from '../risk/halt';
import type { Sessions } from './sessions';
import type { Session } from './tables';
import { sessionRow, sessionView } from './views';

interface Needs {
  sessions: Sessions;
  accounts: Accounts;
  venues: Venues;
  killSwitch: KillSwitch;
  /** Throws when there is no such package. */
  dataPackageOf(id: string): unknown;
  hasOpenBusiness(filter: { sessionId: string }): boolean;
}

export function sessionHandlers(needs: Needs): HandlersFor<typeof sessionOperations> {
  const { sessions, accounts, venues, killSwitch, dataPackageOf, hasOpenBusiness } = needs;
  const one = (session: Session) => ({ session: sessionView(session, accounts.get(session.accountId)) });
  const resolve = (accountId: string, symbol: string) => resolveSymbol(venues.get(accountId).feed, symbol);
  const resolveAll = (accountId: string, symbols: string[]) =>
    Promise.all(symbols.map((name) => resolve(accountId, name)));

  return {
    list_sessions(input) {
      const { items, ...page } = pageOf(sessions.page(input), input, (row) =>
        sessionRow(row, accounts.get(row.accountId)),
      );
      return { sessions: items, ...page };
    },

    get_session: ({ session_id }) => one(sessions.get(session_id)),

    async create_external_session({ name, mode, instructions, ...input }, { actor }) {
      const accountId = accounts.get(input.account_id).id;
      const dataPackageId = input.data_package_id === undefined ? DEFAULT_DATA_PACKAGE_ID : input.data_package_id;
      if (dataPackageId !== null) dataPackageOf(dataPackageId);
      const symbol = await resolve(accountId, input.symbol);
      const otherSymbols = await resolveAll(accountId, input.other_symbols);
      const settings = { name, accountId, mode, symbol, otherSymbols, dataPackageId, instructions };
      return one(sessions.create(actor, { kind: 'external', ...settings }));
    },

    async update_session({ session_id, symbol, other_symbols, data_package_id, ...plain }, { actor }) {
      const { accountId } = sessions.getUnarchived(session_id);
      if (data_package_id) dataPackageOf(data_package_id);
      return one(
        sessions.update(actor, session_id, {
          ...plain,
          symbol: symbol && (await resolve(accountId, symbol)),
          otherSymbols: other_symbols && (await resolveAll(accountId, other_symbols)),
          dataPackageId: data_package_id,
        }),
      );
    },

    duplicate_session({ session_id, name }, { actor }) {
      const { kind, accountId, mode, symbol, otherSymbols, dataPackageId, instructions, ...original } =
        sessions.get(session_id);
      const settings = { kind, accountId, mode, symbol, otherSymbols, dataPackageId, instructions };
      return one(sessions.create(actor, { ...settings, name: name ?? `${original.name} (copy)` }));
    },

    start_session({ session_id }, { actor }) {
      sessions.getUnarchived(session_id);
      if (killSwitch.current()) {
        throw new AppError(
          'conflict',
          'Trading is halted, so no session can start. Only the trader can lift the halt.',
        );
      }
      const session = sessions.move(actor, session_id, 'start');
      if (session.state === 'running') return one(session);
      const why =
        session.state === 'completed'
          ? 'Call duplicate_session to run it again.'
          : `${session.stateReason ?? ''} It resumes by itself.`.trim();
      throw new AppError('conflict', `The session is ${session.state}. ${why}`);
    },

    pause_session: ({ session_id }, { actor }) => one(sessions.move(actor, session_id, 'pause')),

    stop_session: ({ session_id }, { actor }) => one(sessions.move(actor, session_id, 'stop')),

    delete_session({ session_id }, { actor }) {
      if (hasOpenBusiness({ sessionId: session_id })) {
        throw new AppError(
          'conflict',
          'The session has trades or requests open. Find them with list_active_trades and list_trade_requests, and end them first.',
        );
      }
      return one(sessions.archive(actor, session_id));
    },
  };
}
