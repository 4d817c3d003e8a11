import type { Actor } from '#shared/actor';
import { DEFAULT_AUTOPILOT } from '#shared/autopilot';
import type { HandlersFor, Input } from '#shared/catalogue';
import { DEFAULT_DATA_PACKAGE_ID } from '#shared/catalogue/data-packages';
import type { sessionOperations } from '#shared/catalogue/sessions';
import { AppError } from '#shared/errors';
import { given } from '#shared/records';
import type { Accounts } from '../../markets/accounts/accounts';
import type { Venues } from '../../markets/accounts/venues';
import { lastingSymbol } from '../../markets/brokers/symbols';
import { pageOf } from '../../platform/db/paging';
import type { KillSwitch } from '../risk/halt';
import { type SessionChecks, tuned } from './checks';
import type { SessionSettings, Sessions } from './sessions';
import type { Session } from './tables';
import { sessionRow, sessionView } from './views';

interface Needs {
  sessions: Sessions;
  accounts: Accounts;
  venues: Venues;
  killSwitch: KillSwitch;
  checks: SessionChecks;
  hasOpenBusiness(filter: { sessionId: string }): boolean;
}

const ofTheTrader = (verb: string) =>
  new AppError('conflict', `The session is a signal source. Only the trader ${verb} one, on the Signals screen.`);

export function sessionHandlers(needs: Needs): HandlersFor<typeof sessionOperations> {
  const { sessions, accounts, venues, killSwitch, checks, hasOpenBusiness } = needs;
  const one = (session: Session) => ({ session: sessionView(session, accounts.get(session.accountId)) });
  const resolve = (accountId: string, symbol: string) => lastingSymbol(venues.get(accountId).feed, symbol);
  const resolveAll = (accountId: string, symbols: string[]) =>
    Promise.all(symbols.map((name) => resolve(accountId, name)));

  async function basicsOf(input: Input<'create_session' | 'create_external_session'>) {
    const { name, mode, instructions, data_package_id: dataPackageId = DEFAULT_DATA_PACKAGE_ID } = input;
    const accountId = accounts.get(input.account_id).id;
    const readings = { dataPackageId, playbookIds: input.playbook_ids, ideaIds: input.idea_ids };
    return { name, mode, instructions, ...readings, accountId, symbol: await resolve(accountId, input.symbol) };
  }

  function revise(actor: Actor, id: string, patchOf: (session: Session) => Partial<SessionSettings>) {
    const session = sessions.getUnarchived(id);
    if (session.kind === 'signal') throw ofTheTrader('changes');
    const patch = given(patchOf(session));
    checks.settings({ ...session, ...patch }, session);
    return one(sessions.update(actor, id, patch));
  }

  return {
    list_sessions(input) {
      if (input.account_id) accounts.get(input.account_id);
      return pageOf('sessions', sessions.page(input), input, (row) => sessionRow(row, accounts.get(row.accountId)));
    },

    get_session: ({ session_id }) => one(sessions.get(session_id)),

    async create_external_session(input, { actor }) {
      const settings = await basicsOf(input);
      const otherSymbols = await resolveAll(settings.accountId, input.other_symbols);
      return one(sessions.create(actor, checks.settings({ ...settings, kind: 'external', otherSymbols })));
    },

    async create_session(input, { actor }) {
      const autopilot = tuned(DEFAULT_AUTOPILOT, input);
      const settings = await basicsOf(input);
      return one(
        sessions.create(actor, checks.settings({ ...settings, autopilot, kind: 'autonomous', otherSymbols: [] })),
      );
    },

    async update_session(input, { actor }) {
      const { accountId, id } = sessions.getUnarchived(input.session_id);
      const symbol = input.symbol && (await resolve(accountId, input.symbol));
      const otherSymbols = input.other_symbols && (await resolveAll(accountId, input.other_symbols));
      return revise(actor, id, ({ autopilot }) => ({
        symbol,
        otherSymbols,
        name: input.name,
        mode: input.mode,
        instructions: input.instructions,
        dataPackageId: input.data_package_id,
        playbookIds: input.playbook_ids,
        ideaIds: input.idea_ids,
        autopilot: tuned(autopilot, input),
      }));
    },

    link_playbook: ({ session_id, playbook_id, priority }, { actor }) =>
      revise(actor, session_id, ({ playbookIds }) => {
        if (priority === undefined && playbookIds.includes(playbook_id)) return {};
        const others = playbookIds.filter((id) => id !== playbook_id);
        return { playbookIds: others.toSpliced((priority ?? others.length + 1) - 1, 0, playbook_id) };
      }),

    unlink_playbook: ({ session_id, playbook_id }, { actor }) =>
      revise(actor, session_id, ({ playbookIds }) => ({ playbookIds: playbookIds.filter((id) => id !== playbook_id) })),

    duplicate_session({ session_id, name }, { actor }) {
      const { seq, id, state, stateReason, revision, createdBy, createdAt, archivedAt, ...settings } =
        sessions.get(session_id);
      if (settings.kind === 'strategy') {
        throw new AppError('conflict', 'The session runs a strategy. Call deploy_strategy to run it again.');
      }
      if (settings.kind === 'signal') throw ofTheTrader('makes');
      return one(sessions.create(actor, { ...settings, name: name ?? `${settings.name.slice(0, 113)} (copy)` }));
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
      // It is read again, since the app may have paused it at once: outside its hours, or offline.
      if (session.state === 'running' || session.state === 'time-paused') return one(sessions.get(session_id));
      const why =
        session.state === 'completed'
          ? 'Call duplicate_session to run it again.'
          : `${session.stateReason ?? ''} It resumes by itself.`.trim();
      throw new AppError('conflict', `The session is ${session.state}. ${why}`);
    },

    pause_session({ session_id }, { actor }) {
      const session = sessions.move(actor, session_id, 'pause');
      // A pause that the app made becomes the caller's own, which the app does not lift.
      return one(session.state === 'paused' ? sessions.explain(actor, session_id, null) : session);
    },

    stop_session: ({ session_id }, { actor }) => one(sessions.move(actor, session_id, 'stop')),

    delete_session({ session_id }, { actor }) {
      if (hasOpenBusiness({ sessionId: session_id })) {
        throw new AppError(
          'conflict',
          'The session has trades or requests open. Find them with list_active_trades and list_trade_requests, and end them first.',
          { plain: 'The session has trades or requests open. End them first, on the Trades screen.' },
        );
      }
      return one(sessions.archive(actor, session_id));
    },
  };
}
