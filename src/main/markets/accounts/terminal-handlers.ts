import { zoneNamed } from '#engine/zones';
import type { HandlersFor } from '#shared/catalogue';
import type { connectionOperations } from '#shared/catalogue/terminals';
import { AppError } from '#shared/errors';
import { type AccountLabel, moneyKindOf } from '#shared/trading';
import { WHOLE_LIST } from '../../platform/db/paging';
import type { Uses } from '../../platform/events/foundation';
import { checkSwitches } from '../brokers/mt5/checks';
import { findTerminals, terminalName, terminalPathFrom } from '../brokers/mt5/installations';
import { probe } from '../brokers/mt5/probe';
import { isHedging, isPortable, serverKindOf } from '../brokers/mt5/protocol';
import { measureOffset, zoneFitting } from '../brokers/mt5/server-time';
import { type AccountNeeds, accountView } from './handlers';
import type { PythonSetup } from './python-setup';
import type { Account, Terminal } from './tables';
import type { TerminalChecks } from './terminal-checks';

interface Needs extends AccountNeeds, Uses<'clock' | 'env'> {
  python: PythonSetup;
  checkTerminals: TerminalChecks;
}

/** Binding an account to a terminal, and all that says how its money counts. */
export function terminalHandlers(needs: Needs): HandlersFor<typeof connectionOperations> {
  const { changes, clock, env, accounts, venues, terminals, python, checkTerminals, hasOpenBusiness } = needs;
  const viewOf = ({ id }: Account) => accountView(venues.get(id));
  const bound = () => accounts.list().flatMap(({ id, terminal }) => (terminal ? { id, ...terminal } : []));

  /** A terminal that is closed gets started, so what is known of it counts as well as what the trader says. */
  function launchOf({ path: typed, command, portable }: Pick<Terminal, 'path' | 'command' | 'portable'>) {
    const path = terminalPathFrom(typed);
    const known = bound().some((terminal) => terminal.path === path && terminal.portable);
    return python.launch({ path, command, portable: portable || known });
  }

  function checkLabel(label: AccountLabel, { serverKind }: Terminal, before: Account | undefined): void {
    if (label === 'demo' && serverKind === 'real') {
      throw new AppError('conflict', 'The broker says that this account holds real money, so it cannot be a demo.');
    }
    const changesMoney = before && moneyKindOf(before.label, 'live') !== moneyKindOf(label, 'live');
    if (changesMoney && hasOpenBusiness({ accountId: before.id })) {
      throw new AppError(
        'conflict',
        'An account cannot move between demo and real money with trades or requests open.',
      );
    }
  }

  return {
    list_terminals() {
      const paths = new Set([...findTerminals(env), ...bound().map(({ path }) => path)]);
      const accountOn = (path: string) => bound().findLast((terminal) => terminal.path === path)?.id ?? null;
      return {
        terminals: [...paths].map((path) => ({ name: terminalName(path), path, account_id: accountOn(path) })),
        ...WHOLE_LIST,
      };
    },

    check_terminals: async ({ account_id }) => ({ checks: await checkTerminals(account_id) }),

    async record_terminal({ account_id, symbol }) {
      const account = accounts.getActive(account_id);
      if (!account.terminal) throw new AppError('conflict', `${account.name} is not connected to a terminal.`);
      const terminal = terminals.of(account);
      await terminal.status();
      return { transcript: await terminal.transcript(symbol) };
    },

    get_terminal_setup: () => ({
      python_ready: python.isReady(),
      install_job_id: python.installing(),
      on_windows: process.platform === 'win32',
      command: bound().at(-1)?.command ?? null,
    }),

    install_python: (_input, { actor }) => ({ job_id: python.install(actor) }),

    probe_terminal: (which, { signal }) =>
      probe(launchOf(which), signal, async ({ terminal, account, call }) => {
        const { company, server, currency, balance } = account;
        const login = String(account.login);
        const offsetMs = await measureOffset(() => call('latest_tick', {}), clock);
        const known = accounts.withLogin(server, login);
        return {
          company,
          server,
          login,
          currency,
          balance,
          hedging: isHedging(account),
          server_kind: serverKindOf(account),
          timezone: offsetMs === null ? null : zoneFitting(offsetMs, clock.now()),
          checks: checkSwitches(terminal, account),
          account: known ? viewOf(known) : null,
        };
      }),

    async connect_terminal({ name, label, server, login, command, ...input }, { actor, signal }) {
      const timezone = zoneNamed(input.timezone).name;
      const path = terminalPathFrom(input.path);
      const launch = launchOf({ ...input, command });
      const { account: seen, terminal: program } = await probe(launch, signal, (status) => status);
      if (seen.server !== server || String(seen.login) !== login) {
        throw new AppError('conflict', `The terminal is now on ${seen.server}/${seen.login}. Read it again.`);
      }
      const terminal: Terminal = {
        path,
        command,
        portable: isPortable(program),
        timezone,
        commissionPerLot: input.commission_per_lot,
        company: seen.company,
        hedging: isHedging(seen),
        serverKind: serverKindOf(seen),
      };
      const before = accounts.withLogin(server, login);
      checkLabel(label, terminal, before);
      const account = changes.commit(() => {
        const added = accounts.add(actor, { name, label, server, login, currency: seen.currency, terminal });
        return input.make_default ? accounts.setDefault(actor, added.id) : added;
      });
      // The venue comes first, so that it hears of the connection.
      venues.get(account.id);
      terminals.of(account).forgetContracts();
      await (before ? terminals.of(account).restart() : terminals.of(account).status());
      return { account: viewOf(account) };
    },

    configure_account({ account_id, name, label, timezone, commission_per_lot }, { actor }) {
      const account = accounts.getActive(account_id);
      if (!account.terminal) throw new AppError('conflict', `${account.name} is not connected to a terminal.`);
      const terminal = {
        ...account.terminal,
        timezone: zoneNamed(timezone ?? account.terminal.timezone).name,
        commissionPerLot: commission_per_lot ?? account.terminal.commissionPerLot,
      };
      if (label) checkLabel(label, terminal, account);
      terminals.of(account).forgetContracts();
      return { account: viewOf(accounts.change(actor, 'updated', account.id, { name, label, terminal })) };
    },
  };
}
