import { UTC, zoneNamed } from '#engine/zones';
import { SYSTEM } from '#shared/actor';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import type { Broker } from '../brokers/broker';
import type { Shelf } from '../brokers/mt5/bar-cache';
import { createMt5Broker, type Mt5Broker } from '../brokers/mt5/mt5-broker';
import { isPortable } from '../brokers/mt5/protocol';
import { createRequestCount } from '../brokers/request-count';
import type { Accounts } from './accounts';
import type { PythonSetup } from './python-setup';
import { type Account, loginOf } from './tables';

interface Needs extends Uses<'db' | 'changes' | 'clock' | 'log' | 'hasOpenBusiness'> {
  accounts: Accounts;
  python: PythonSetup;
  inbox: Inbox;
  shelfFor(source: string): Shelf;
}

export type Terminals = ReturnType<typeof createTerminals>;

/** The MetaTrader 5 broker of each account, following the account's record as the trader changes it. */
export function createTerminals(needs: Needs) {
  const { db, changes, clock, log, accounts, python, inbox, shelfFor, hasOpenBusiness } = needs;
  const requestCount = createRequestCount(db);
  const brokers = new Map<string, Mt5Broker & { doubts: Map<string, string> }>();
  const shelves = new Map<string, Shelf>();

  function create(account: Account) {
    const present = () => accounts.get(account.id);
    const zone = () => zoneNamed(present().terminal?.timezone ?? UTC.name);
    const doubts = new Map<string, string>();
    const unknownSwaps = new Set<string>();
    const mt5 = createMt5Broker({
      clock,
      log,
      zone,
      login: loginOf(account),
      currency: () => present().currency,
      commission: () => present().terminal?.commissionPerLot ?? 0,
      launch() {
        const { terminal, archivedAt } = present();
        if (terminal) return python.launch(terminal);
        return archivedAt === null ? 'It has no terminal yet. The trader connects one in Accounts.' : 'It was deleted.';
      },
      // Only a running terminal says how it was started, and the package must start it the same way.
      onAttached(info) {
        const { terminal } = present();
        const portable = isPortable(info);
        if (!terminal || portable === (terminal.portable ?? false)) return;
        accounts.change(SYSTEM, 'updated', account.id, { terminal: { ...terminal, portable } });
      },
      onRequest() {
        try {
          requestCount.add(loginOf(account), clock.now());
        } catch (err) {
          log.error({ err }, 'A request to the trade server could not be counted');
        }
      },
      // Bars are stored in UTC, so those that were read under another zone are of no use.
      shelf() {
        const source = `mt5:${account.server}:${zone().name}`;
        const shelf = shelves.get(source) ?? shelfFor(source);
        shelves.set(source, shelf);
        return shelf;
      },
      onDoubt(symbol, doubt) {
        const title = `${present().name}: the tick value of ${symbol} looks wrong`;
        if (!doubts.has(symbol)) inbox.post({ category: 'system', severity: 'warning', title, body: doubt });
        doubts.set(symbol, doubt);
      },
      onUnknownSwap(symbol, body) {
        const title = `${present().name}: the swap of ${symbol} is not counted`;
        if (!unknownSwaps.has(symbol)) inbox.post({ category: 'system', severity: 'warning', title, body });
        unknownSwaps.add(symbol);
      },
    });
    return { ...mt5, doubts };
  }

  function brokerOf(account: Account) {
    const broker = brokers.get(account.id) ?? create(account);
    brokers.set(account.id, broker);
    return broker;
  }

  changes.on('account.offline', ({ subjectId: accountId }) => {
    const reason = brokers.get(accountId)?.controls.offlineReason();
    if (!reason || !hasOpenBusiness({ accountId })) return;
    inbox.post({
      category: 'system',
      severity: 'critical',
      title: `${accounts.get(accountId).name} is offline with trades or requests open`,
      body: `${reason} Stops and targets stay with the broker, but the app can change nothing until it is back.`,
    });
  });

  return {
    connect: (account: Account): Broker => brokerOf(account).broker,
    of(account: Account) {
      const { controls, doubts } = brokerOf(account);
      return { ...controls, doubts };
    },
  };
}
