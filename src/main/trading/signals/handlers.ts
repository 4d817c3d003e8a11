import type { HandlersFor } from '#shared/catalogue';
import {
  DEFAULT_SOURCE_SETTINGS,
  type SignalView,
  type SourceSettings,
  type SourceView,
  type signalOperations,
} from '#shared/catalogue/signals';
import { AppError } from '#shared/errors';
import { given } from '#shared/records';
import { moneyKindOf } from '#shared/trading';
import { toIso } from '#shared/units';
import type { Accounts } from '../../markets/accounts/accounts';
import type { Venues } from '../../markets/accounts/venues';
import { lastingSymbol } from '../../markets/brokers/symbols';
import { pageOf } from '../../platform/db/paging';
import type { SignalDoor } from '../../platform/web/signal-door';
import type { Trading } from '../orders/orders';
import type { KillSwitch } from '../risk/halt';
import type { SessionChecks } from '../sessions/checks';
import type { Sessions } from '../sessions/sessions';
import { alertTextFor } from './alert-text';
import { describeCommand } from './messages/describe';
import type { SignalStore } from './signal-store';
import { type Source, type Sources, symbolsOf } from './sources';
import type { Signal } from './tables';

const MAX_SOURCES = 100;

interface Needs {
  accounts: Accounts;
  venues: Venues;
  sessions: Sessions;
  checks: SessionChecks;
  killSwitch: KillSwitch;
  signalDoor: SignalDoor;
  sources: Sources;
  store: SignalStore;
  trading: Pick<Trading, 'requests' | 'exitTemplates'>;
}

export function signalHandlers(
  needs: Needs,
): Omit<HandlersFor<typeof signalOperations>, 'preview_signal' | 'send_test_signal'> {
  const { accounts, venues, sessions, checks, killSwitch, signalDoor, sources, store, trading } = needs;

  function sourceView({ session, settings }: Source): SourceView {
    const { id, name, state, mode, accountId } = session;
    return {
      ...{ id, session_id: id, name, state, state_reason: session.stateReason, account_id: accountId, mode },
      money: moneyKindOf(accounts.get(accountId).label, mode),
      symbols: symbolsOf(session),
      has_address: sources.secretOf(id) !== null,
      ...settings,
    };
  }

  function signalView(signal: Signal): SignalView {
    const { id, sourceId, text, form, command, ignored, status, reason, repeats, requestIds } = signal;
    const requests = requestIds.map(trading.requests.get);
    return {
      ...{ id, source_id: sourceId, source_name: sessions.get(sourceId).name, received_at: toIso(signal.receivedAt) },
      ...{ text, form, read_as: command && describeCommand(command), ignored, status, reason, repeats },
      request_id: signal.entryRequestId ?? requestIds[0] ?? null,
      requests: requests.map(({ id, status, summary, reasons }) => ({ request_id: id, status, summary, reasons })),
    };
  }

  function addressOf(id: string) {
    const { settings } = sources.get(id);
    sessions.getUnarchived(id);
    const secret = sources.secretOf(id);
    if (secret) return { ...signalDoor.urlsOf(secret), alert_text: alertTextFor(settings) };
    throw new AppError('conflict', 'A restored backup or a lost key has voided this source’s address. Make a new one.');
  }

  function checked(before: SourceSettings, patch: Partial<SourceSettings>): SourceSettings {
    const settings: SourceSettings = { ...before, ...given(patch) };
    const { exit_template: template } = patch;
    const invalid = (field: keyof SourceSettings, message: string) => new AppError('invalid_input', message, { field });
    if (settings.default_volume !== null && settings.default_risk_percent !== null)
      throw invalid('default_volume', 'Give a default size in lots or as a risk, not both.');
    if ((settings.default_stop ?? settings.default_target) !== null && settings.default_unit === null)
      throw invalid('default_unit', 'Choose the unit of the default stop and target.');
    if (template && !trading.exitTemplates().some(({ name }) => name.toLowerCase() === template.toLowerCase()))
      throw invalid('exit_template', `There is no exit template “${template}”.`);
    return settings;
  }

  async function resolved(accountId: string, names: string[]) {
    const { feed } = venues.get(accountId);
    const [symbol = '', ...otherSymbols] = new Set(await Promise.all(names.map((name) => lastingSymbol(feed, name))));
    return { symbol, otherSymbols };
  }

  function refuseIfBlocked(): void {
    if (killSwitch.current())
      throw new AppError('conflict', 'Trading is halted, so no source can start. Lift the halt first.');
    if (sources.list().length >= MAX_SOURCES)
      throw new AppError('conflict', `There can be ${MAX_SOURCES} sources. Delete one first.`);
  }

  return {
    list_signals(input) {
      // A mistyped id must not read as a source that has received nothing.
      if (input.source_id) sources.get(input.source_id);
      return pageOf('signals', store.page(input), input, signalView);
    },

    list_signal_sources: () => ({ sources: sources.list().map(sourceView) }),

    async create_signal_source({ name, symbols, mode, account_id, ...patch }, { actor }) {
      const settings = checked(DEFAULT_SOURCE_SETTINGS, patch);
      const accountId = accounts.getActive(accounts.get(account_id).id).id;
      const session = { name, mode, accountId, ...(await resolved(accountId, symbols)) };
      refuseIfBlocked();
      await signalDoor.open(actor);
      refuseIfBlocked();
      const source = sources.create(
        actor,
        { ...session, kind: 'signal', dataPackageId: null, instructions: '' },
        settings,
      );
      return { source: sourceView(source), ...addressOf(source.session.id) };
    },

    async update_signal_source({ source_id: id, name, symbols, mode, ...patch }, { actor }) {
      const names = symbols && (await resolved(sources.get(id).session.accountId, symbols));
      const { session, settings } = sources.get(id);
      const changed = given({ name, mode, ...names });
      checks.settings({ ...session, ...changed }, session);
      return { source: sourceView(sources.update(actor, id, changed, checked(settings, patch))) };
    },

    get_signal_address: ({ source_id }) => addressOf(source_id),

    rotate_signal_secret({ source_id }, { actor }) {
      sources.rotate(actor, sessions.getUnarchived(sources.get(source_id).session.id).id);
      return addressOf(source_id);
    },
  };
}
