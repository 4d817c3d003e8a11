import PQueue from 'p-queue';
import { type Book, closePosition, equityOf, marginUsed, newBook } from '#engine/fills/book';
import { execute, SIMULATOR_HOLDS } from '#engine/fills/instructions';
import { applyMove, slipped } from '#engine/fills/moves';
import { type Contract, direction, entryPrice } from '#engine/market';
import { messageOf } from '#shared/errors';
import type { EpochMs, Money } from '#shared/units';
import type { Db } from '../../platform/db/database';
import { storedValue } from '../../platform/db/stored-value';
import type { BrokerReader, BrokerSender, Feed, SendResult } from './broker';
import { dealsOfBook } from './simulated-deals';

interface Account {
  book: Book;
  /** The market time up to which moves have been applied. */
  through: EpochMs;
  /** The run that its balance belongs to. */
  era: string;
  /** The balance that waits for a replay to end. */
  parked?: { era: string; balance: Money } | undefined;
}

interface Options {
  db: Db;
  feed: Feed;
  /** Names the stored book. */
  key: string;
  login: string;
  openingBalance(): Promise<Money>;
  /** Whether it should keep one position in each symbol. It changes over only while it holds nothing. */
  nets(): boolean;
}

const bookIn = (db: Db, key: string) => storedValue<Account | null>(db, `book:${key}`, null);

const symbolsOf = ({ positions, orders }: Book) => [...new Set([...positions, ...orders].map(({ symbol }) => symbol))];

export function symbolsHeldIn(db: Db, key: string): string[] {
  const account = bookIn(db, key).get();
  return account ? symbolsOf(account.book) : [];
}

/** What is left in a future when it expires is closed at its last price. */
function settle(book: Book, contract: Contract, now: EpochMs): void {
  const time = contract.future?.expiresAt;
  if (time === undefined || now < time) return;
  book.orders = book.orders.filter(({ symbol }) => symbol !== contract.name);
  for (const position of book.positions.filter(({ symbol }) => symbol === contract.name)) {
    const { volume, currentPrice: price } = position;
    closePosition(book, contract, position, { volume, price, time, reason: 'other', tag: null });
  }
}

/**
 * The fill simulator as a broker, for the practice account and for virtual mode. It catches up with
 * its feed whenever it is asked something, so a stop that was hit while the app was off is booked then.
 */
export function createSimulatedBroker({ db, feed, key, login, openingBalance, nets }: Options) {
  const stored = bookIn(db, key);
  const history = dealsOfBook(db, key);
  const turns = new PQueue({ concurrency: 1 });
  let current = stored.get();
  // A book from before each run had a balance of its own.
  if (current && !current.era) {
    current = { ...current, era: feed.era() };
    stored.set(current);
  }

  const save = db.$client.transaction((account: Account) => {
    for (const deal of account.book.deals.splice(0)) history.add(feed.era(), deal);
    stored.set(account);
  });

  /** Nothing is open when a run ends. Its tickets are numbered on, so that each stays unique in the ledger. */
  async function inPresentRun(): Promise<Account> {
    const era = feed.era();
    const account: Account = structuredClone(current) ?? { book: newBook(await openingBalance()), through: 0, era };
    if (account.era === era) return account;
    const { book, through, parked } = account;
    const left = parked ?? { era: account.era, balance: book.balance };
    const balance = parked?.era === era ? parked.balance : await openingBalance();
    return { book: { ...book, balance }, through, era, parked: feed.kind() === 'replay' ? left : undefined };
  }

  /** Works on a copy, so that a failed read or write leaves the book as it was. What it gives is never changed again. */
  async function catchUp(): Promise<Account> {
    const { book, through, ...run } = await inPresentRun();
    const now = feed.now();
    if (book.positions.length + book.orders.length === 0) book.netting = nets();
    const ordersBefore = JSON.stringify(book.orders);
    const steps = [];
    const contracts = [];
    for (const symbol of symbolsOf(book)) {
      const contract = await feed.contract(symbol);
      contracts.push(contract);
      const slippage = feed.slippage?.(symbol) ?? 0;
      const moves = await feed.moves(symbol, through, now);
      steps.push(moves.map((move) => ({ contract, move: slippage > 0 ? { ...move, slippage } : move })));
    }
    for (const { contract, move } of steps.flat().sort((a, b) => a.move.end - b.move.end))
      applyMove(book, contract, move);
    for (const contract of contracts) settle(book, contract, now);

    const account = { ...run, book, through: steps.length > 0 ? Math.max(through, now) : now };
    // Marks and swap follow from the feed, so only a fill or a change in the orders has to reach the disk.
    if (current?.era !== run.era || book.deals.length > 0 || JSON.stringify(book.orders) !== ordersBefore)
      save(account);
    current = account;
    return account;
  }

  const reader: BrokerReader = {
    historyMayLag: false,
    async state() {
      const { book } = await turns.add(catchUp);
      const equity = equityOf(book);
      const margin = marginUsed(book);
      const { balance, positions, orders, netting } = book;
      const funds = { balance, equity, margin, freeMargin: equity - margin };
      return { ...funds, positions, orders, netting, holds: SIMULATOR_HOLDS };
    },
    deals: async (since, afterId) => history.list(feed.era(), since, afterId),
  };

  const sender: BrokerSender = {
    send: (instruction, terms) =>
      turns.add(async (): Promise<SendResult> => {
        if (terms.login !== login)
          return { outcome: 'refused', message: `The account is ${login}, not ${terms.login}.` };
        try {
          const account = structuredClone(await catchUp());
          const [contract, quote] = await Promise.all([
            feed.contract(instruction.symbol),
            feed.quote(instruction.symbol),
          ]);
          const slippage = feed.slippage?.(instruction.symbol) ?? 0;
          const isTooDear =
            instruction.kind === 'open' &&
            terms.worstPrice !== null &&
            (slipped(entryPrice(instruction.side, quote), instruction.side, contract, slippage) - terms.worstPrice) *
              direction(instruction.side) >
              0;
          const objection = isTooDear ? 'The price changed.' : terms.veto();
          if (objection) return { outcome: 'requoted', message: objection };
          const result = execute(account.book, instruction, {
            contract,
            quote,
            time: feed.now(),
            tag: terms.tag,
            slippage,
          });
          if (result.outcome === 'done') save(account);
          current = account;
          return result;
        } catch (error) {
          return { outcome: 'refused', message: messageOf(error) };
        }
      }),
  };

  return { reader, sender };
}
