import { SYSTEM } from '#shared/actor';
import { type Mode, type MoneyKind, moneyKindOf } from '#shared/trading';
import { storedValuesByKey } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import { createListeners } from '../../platform/runtime/listeners';
import type { Broker, BrokerReader, BrokerSender, Feed } from '../brokers/broker';
import { createSimulatedBroker } from '../brokers/simulated-broker';
import type { Accounts } from './accounts';
import { type Account, isImported, isUnbound, loginOf } from './tables';

interface OwnBook {
  sessionId: string;
  name: string;
}

/** Where a trade lives: an account in one mode. Virtual mode is a simulated broker on the account's feed. */
export interface Venue {
  /** Names its ledger. */
  key: string;
  account: Account;
  mode: Mode;
  /** Set for a virtual session that has a ledger, a balance and counters of its own. */
  own?: OwnBook | undefined;
  money: MoneyKind;
  feed: Feed;
  reader: BrokerReader;
  offlineReason(): string | null;
}

export type Connectors = Record<Account['broker'], (account: Account) => Broker>;
export type Venues = ReturnType<typeof createVenues>['venues'];
export type SenderOf = (venue: Venue) => BrokerSender;

const OWN = '#';

const ledgerKey = (account: Account, mode: Mode, own?: OwnBook): string =>
  `${mode}:${loginOf(account)}${own ? OWN + own.sessionId : ''}`;

/** The keys of the sessions' own ledgers on a venue's account lie from the first of these to before the second. */
export const ownLedgersOf = ({ account }: Venue): [string, string] => [
  `${ledgerKey(account, 'virtual')}${OWN}`,
  `${ledgerKey(account, 'virtual')}${OWN}~`,
];

export const marketSourceOf = (venue: Venue) => ({ account_id: venue.account.id, feed: venue.feed.kind() });

export const tradeSourceOf = (venue: Venue) => ({
  ...marketSourceOf(venue),
  mode: venue.mode,
  money: venue.money,
  currency: venue.account.currency,
});

interface Needs extends Uses<'db' | 'changes'> {
  accounts: Accounts;
  connectors: Connectors;
  nets(account: Account): boolean;
}

/** Connects each account once. `senderOf` is returned apart, so that only the order path need be given it. */
export function createVenues({ db, changes, accounts, connectors, nets }: Needs) {
  const connections = new Map<string, Broker>();
  const simulators = new Map<string, Pick<Broker, 'reader' | 'sender'>>();
  const ownBooks = storedValuesByKey<OwnBook | null>(db, null);
  const ownBookOf = (sessionId: string) => ownBooks(`own-book:${sessionId}`);
  const tickListeners = createListeners<string>();

  function connect(account: Account) {
    const live = connectors[account.broker](account);
    // Unknown while a broker is still making its first connection, so that either outcome is announced.
    let wasOnline: boolean | undefined = live.offlineReason() === null || undefined;
    live.feed.subscribe(() => {
      const reason = live.offlineReason();
      if (wasOnline !== (reason === null)) {
        wasOnline = reason === null;
        changes.record(SYSTEM, wasOnline ? 'account.online' : 'account.offline', account.id, { reason });
      }
      return tickListeners.notify(account.id);
    });
    connections.set(loginOf(account), live);
    return live;
  }

  const connectionOf = (account: Account) => connections.get(loginOf(account)) ?? connect(account);

  function halvesOf(account: Account, mode: Mode, key: string): Pick<Broker, 'reader' | 'sender'> {
    const live = connectionOf(account);
    if (mode === 'live') return live;
    const simulator =
      simulators.get(key) ??
      createSimulatedBroker({
        db,
        feed: live.feed,
        key,
        login: loginOf(account),
        openingBalance: async () => (await live.reader.state()).balance,
        nets: () => nets(accounts.get(account.id)),
      });
    simulators.set(key, simulator);
    return simulator;
  }

  function venueOf(account: Account, mode: Mode, sessionId?: string): Venue {
    const { feed, offlineReason } = connectionOf(account);
    const own = (mode === 'virtual' && sessionId && ownBookOf(sessionId).get()) || undefined;
    const key = ledgerKey(account, mode, own);
    const { reader } = halvesOf(account, mode, key);
    return { key, account, mode, own, money: moneyKindOf(account.label, mode), feed, reader, offlineReason };
  }

  const venues = {
    /** With a session's id it is that session's own ledger, if it has one. */
    get: (accountId: string | undefined, mode: Mode = 'live', sessionId?: string): Venue =>
      venueOf(accounts.get(accountId), mode, sessionId),
    /** For review alone. It also gives an imported account, which has no virtual mode. */
    onRecord(accountId: string | undefined, mode: Mode = 'live', sessionId?: string): Venue {
      const account = accounts.onRecord(accountId);
      return venueOf(account, isImported(account) ? 'live' : mode, sessionId);
    },
    /** The venue that a request's leg goes to. */
    ofLeg: ({ accountId, mode, book }: { accountId: string; mode: Mode; book?: string | undefined }): Venue =>
      venues.get(accountId, mode, book),

    /** The venue of a trade. */
    holding: ({ accountId, mode, ledger }: { accountId: string; mode: Mode; ledger: string }): Venue =>
      venues.get(accountId, mode, ledger.slice(ledger.lastIndexOf(OWN) + 1)),
    /** Gives a new virtual session a ledger of its own, which starts with its account's balance. */
    openOwnBook: (own: OwnBook): void => ownBookOf(own.sessionId).set(own),
    /** A venue's reader, and those of the sessions' own ledgers beside it. Any that holds a trade is read at each tick. */
    readersAt: ({ key, reader }: Venue): BrokerReader[] => [
      reader,
      ...[...simulators].flatMap(([other, simulator]) => (other.startsWith(key + OWN) ? simulator.reader : [])),
    ],
    /** Whether an account is set to keep one position in each symbol. It asks no broker. */
    nets,
    /** The live venue of every account that has a broker to ask. */
    all: (): Venue[] => accounts.list().flatMap((account) => (isUnbound(account) ? [] : venues.get(account.id))),
    /** Runs with an account's id when its prices may have changed. The feed waits for it, and it must not reject. */
    onTick: tickListeners.add,
  };

  const senderOf: SenderOf = (venue) => halvesOf(venue.account, venue.mode, venue.key).sender;
  const close = () => Promise.all([...connections.values()].map((live) => live.close()));
  return { venues, senderOf, close };
}
