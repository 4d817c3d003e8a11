import type { ChangeWish } from '#engine/drafting/wish';
import { widensStop } from '#engine/order-rules';
import { barEnd } from '#engine/resample';
import { FORM_NAMES, type SignalForm } from '#shared/catalogue/signals';
import { AppError } from '#shared/errors';
import { sum } from '#shared/money';
import type { Lots } from '#shared/units';
import type { Venue, Venues } from '../../markets/accounts/venues';
import type { Trade } from '../orders/ledger/tables';
import { holdingOf } from '../orders/ledger/trade-store';
import type { Trading } from '../orders/orders';
import type { Intent } from '../orders/path/planner';
import type { TradeRequest } from '../orders/requests/tables';
import { levelsOf, lotsOf, type Market, orderOf } from './measures';
import { type Command, Refusal } from './messages/command';
import { describeCommand } from './messages/describe';
import type { SignalStore } from './signal-store';
import type { Source } from './sources';
import { covers, type Stake, stepsOf } from './steps';
import { type Named, symbolNamed } from './symbols';
import type { Proposal } from './tables';

interface Needs {
  venues: Venues;
  trading: Pick<Trading, 'trades' | 'requests' | 'reader' | 'planner'>;
  store: SignalStore;
}

export interface Proposed extends Proposal {
  /** The source's cards that the signal takes back. */
  withdrawals: string[];
  /** Whether `reason` is a fault in the message or the source, and no mere circumstance. */
  isFault: boolean;
  /** Whether it would have ended an entry whose outcome is not known. */
  isInDoubt: boolean;
}

const isCancel = ({ action }: ChangeWish) => action === 'cancel';

const leavingBy = (cards: TradeRequest[], tradeId: string): Lots =>
  sum(
    cards.flatMap(({ action, requestedBy, legs }) =>
      action !== 'open' && requestedBy.surface === 'signal' ? legs : [],
    ),
    ({ leg: { tradeId: own, instruction } }) =>
      own === tradeId && instruction.kind === 'close' ? instruction.volume : 0,
  );

export const isForTrader = (error: unknown): error is Error => error instanceof Refusal || error instanceof AppError;

/** Reads now, and throws only when the value is asked for: what an entry lacks must not stop an exit. */
const whenAsked = <T>(reading: Promise<T>): Promise<() => T> =>
  reading.then(
    (value) => () => value,
    (error: unknown) => () => {
      throw error;
    },
  );

async function marketOf({ feed, reader }: Venue, symbol: string): Promise<Market> {
  const [contract, quote, { balance, equity }] = await Promise.all([
    feed.contract(symbol),
    feed.quote(symbol),
    reader.state(),
  ]);
  return { contract, quote, balance, equity, dayEndsAt: barEnd(feed.now(), 'D1', feed.zone(symbol)) };
}

export type Proposals = ReturnType<typeof createProposals>;

/** Works out what a command asks of the order path. It changes nothing, so a preview uses it as it is. */
export function createProposals({ venues, trading, store }: Needs) {
  const venueOf = ({ session }: Source) => venues.get(session.accountId, session.mode);

  const tradesOf = (source: Source): Trade[] =>
    trading.trades.activeIn(venueOf(source).key).filter(({ sessionId }) => sessionId === source.session.id);

  const requestsOf = ({ session }: Source, ...statuses: TradeRequest['status'][]) =>
    trading.requests.inStatus(statuses).filter(({ sessionId }) => sessionId === session.id);

  const stakeOf = ({ id, side, volume, status, orderType, requestId }: Trade): Stake => ({
    ...{ id, side, volume, label: store.labelOf(requestId) },
    resting: status === 'pending' ? orderType : null,
  });

  function cardOf({ id, legs }: TradeRequest, named: Named | null): Stake[] {
    const { instruction: order, after: ends = [] } = legs[0]?.leg ?? {};
    if (order?.kind !== 'open' || !(named?.means(order.symbol) ?? true)) return [];
    const resting = order.type === 'market' ? null : order.type;
    return [{ id, side: order.side, volume: order.volume, resting, label: store.labelOf(id), ends }];
  }

  /** Reads the broker. The function that it gives waits for nothing, so its answer holds until the caller has acted. */
  async function prepare(source: Source, command: Command, form: SignalForm) {
    const { session, settings } = source;
    const venue = venueOf(source);
    if (tradesOf(source).length > 0) await trading.reader.refresh(session.accountId);
    const held = tradesOf(source).map(({ symbol }) => symbol);
    const named = command.symbol === null ? null : await symbolNamed(command.symbol, session, venue.feed, held);
    const isMeant = ({ symbol }: Trade) => named?.means(symbol) ?? true;

    const { entry, change } = command;
    const symbol = named?.symbol ?? session.symbol;
    const priced = [
      ...(entry ? [symbol] : []),
      ...(change
        ? tradesOf(source)
            .filter(isMeant)
            .map((trade) => trade.symbol)
        : []),
    ];
    const contract = await whenAsked(venue.feed.contract(symbol));
    const markets = new Map<string, () => Market>();
    for (const name of new Set(priced)) markets.set(name, await whenAsked(marketOf(venue, name)));

    function changesOf(trades: Trade[], hold: string | null): { changes: ChangeWish[]; isHeld: boolean } {
      const wishes = trades.flatMap((trade) => {
        const [stake, market] = [stakeOf(trade), markets.get(trade.symbol)];
        if (!change || !market || !covers(change, stake)) return [];
        const levels = levelsOf(change, holdingOf(trade), stake.resting, market(), settings);
        const raisesRisk =
          levels.price !== undefined || widensStop(trade.side, trade.stopLoss, levels.stop_loss ?? trade.stopLoss);
        return {
          wish: { action: 'modify', trade_id: trade.id, ...levels } satisfies ChangeWish,
          isHeld: raisesRisk && hold !== null,
        };
      });
      return {
        changes: wishes.flatMap(({ wish, isHeld }) => (isHeld ? [] : wish)),
        isHeld: wishes.some(({ isHeld }) => isHeld),
      };
    }

    return (hold: string | null): Proposed => {
      const trades = tradesOf(source).filter(isMeant);
      const open = trading.trades.activeIn(venue.key).filter(({ status }) => status === 'open');
      const cards = requestsOf(source, 'awaiting_approval');
      const holdings = {
        trades: trades.map((trade) => ({ ...stakeOf(trade), leaving: leavingBy(cards, trade.id) })),
        netting: venues.nets(venue.account),
        symbolsHeld: new Set(open.map((trade) => trade.symbol)).size,
      };
      const stakesOf = (entries: TradeRequest[]) => entries.flatMap((request) => cardOf(request, named));
      const stepsWith = (entries: TradeRequest[]) =>
        stepsOf(command, { ...holdings, cards: stakesOf(entries) }, (size) => lotsOf(size, settings, contract));
      // An entry's card does not speak of an exit that has nothing to end.
      const stakes = [...holdings.trades, ...stakesOf(cards)];
      const exits = command.exits.filter((exit) => !entry || stakes.some((stake) => covers(exit, stake)));
      const steps = stepsWith(cards);
      const { changes, isHeld } = changesOf(trades, hold);
      const proposed: Proposed = {
        withdrawals: steps.withdrawals,
        // Orders first, so that none fills after the positions are closed.
        changes: [...steps.exits.toSorted((a, b) => Number(isCancel(b)) - Number(isCancel(a))), ...changes],
        entry: null,
        reasoning: `A signal in ${FORM_NAMES[form]}’s form: ${describeCommand({ ...command, exits, symbol: named?.symbol ?? null })}`,
        reason: steps.entry || isHeld ? hold : steps.skipped,
        isFault: false,
        isInDoubt: stepsWith(requestsOf(source, 'approved', 'sending', 'unknown')).withdrawals.length > 0,
      };
      const market = markets.get(symbol);
      if (!entry || !steps.entry || !market || hold) return proposed;
      try {
        return { ...proposed, entry: orderOf(entry, steps.entry, market(), settings) };
      } catch (error) {
        if (!isForTrader(error)) throw error;
        return { ...proposed, reason: error.message, isFault: true };
      }
    };
  }

  return {
    prepare,
    tradesOf,
    requestsOf,

    changeIntent: (wish: ChangeWish): Intent => trading.planner.change(wish, { ofSession: true }),

    /** `replaces` are the trades that it ends first, in the same request. */
    entryIntent: (source: Source, wish: NonNullable<Proposal['entry']>, replaces: string[]): Intent =>
      trading.planner.entry(venueOf(source), replaces.length > 0 ? { ...wish, replaces } : wish, source.session),

    /** The trades that a proposal's exits end whole, and that its entry's request can therefore end for it. */
    endedBy: ({ changes, entry }: Proposal): string[] =>
      changes.flatMap(({ action, trade_id: id }) =>
        id && (action === 'close' || action === 'cancel') && trading.trades.get(id).symbol === entry?.symbol ? id : [],
      ),
  };
}

/** Why a signal that could be read came to no request. */
export function whyNothing({ withdrawals }: Pick<Proposed, 'withdrawals'>, { pause }: Command): string {
  if (withdrawals.length > 0) return 'It withdrew the source’s entry that was still waiting for you.';
  return pause ? 'It paused the source.' : 'The source has nothing open that it applies to.';
}
