import type { TestedTrade } from '#engine/backtest/trade-record';
import { netOf } from '#engine/holdings';
import type { Side } from '#shared/trading';
import type { EpochMs, Money } from '#shared/units';
import { type Explained, type LiveTrade, OFF, type Parts, splitPair, type TestedMarket } from './split';

/** An entry that a deployment asked for, or a trade that somebody else made in its session. */
export interface Attempt {
  at: EpochMs;
  /** Unknown for one that was denied before it had an order. */
  order: { symbol: string; side: Side } | null;
  requestId: string | null;
  live: LiveTrade | null;
  /** Why it has no trade, or why the backtest cannot have its trade. */
  fate: Explained | null;
  /** Its card or its trade is still open. */
  isOpen: boolean;
}

export interface Pair {
  at: EpochMs;
  symbol: string;
  side: Side;
  requestId: string | null;
  live: LiveTrade | null;
  tested: TestedTrade | null;
  difference: Money;
  parts: Parts;
  why: string | null;
}

/** A time in which one side held what the other did not, and the strategy may have decided otherwise. */
interface Parting extends Explained {
  market: TestedMarket;
  from: EpochMs;
  to: EpochMs;
}

const NOT_SIGNALLED: Explained = { cause: 'other_data', why: 'Only one side gave this signal: it saw other prices.' };

export const placedAt = (tested: TestedTrade): EpochMs => tested.placedAt ?? tested.openedAt;

/** By bar, symbol and side. Trades choose first, and an entry that was not taken may match either of its alternatives. */
function match(attempts: readonly Attempt[], tested: readonly TestedTrade[], marketOf: MarketOf) {
  const unmatched = Map.groupBy(tested, placedAt);
  const twins = new Map<Attempt, TestedTrade>();
  function take(attempt: Attempt, anySide: boolean): void {
    const { at, order } = attempt;
    const candidates = unmatched.get(at) ?? [];
    const index = candidates.findIndex(
      ({ symbol, side }) => !order || (marketOf(symbol) === marketOf(order.symbol) && (anySide || side === order.side)),
    );
    const [twin] = index < 0 || twins.has(attempt) ? [] : candidates.splice(index, 1);
    if (twin) twins.set(attempt, twin);
  }
  const untaken = attempts.filter(({ live }) => !live);
  for (const attempt of attempts) if (attempt.live && !attempt.fate) take(attempt, false);
  for (const attempt of untaken) if (attempt.order) take(attempt, false);
  for (const attempt of untaken) take(attempt, true);
  return [
    ...attempts.map((attempt) => ({ at: attempt.at, attempt, twin: twins.get(attempt) ?? null })),
    ...[...unmatched.values()].flat().map((twin) => ({ at: placedAt(twin), attempt: null, twin })),
  ].sort((a, b) => a.at - b.at || Number(!a.attempt?.fate) - Number(!b.attempt?.fate));
}

type MarketOf = (symbol: string | undefined) => TestedMarket;

/** Pairs a deployment's trades with its backtest's, and gives each difference to its causes. */
export function pairTrades(attempts: readonly Attempt[], tested: readonly TestedTrade[], marketOf: MarketOf) {
  const pairs: Pair[] = [];
  let partings: Parting[] = [];
  let stillOpen = 0;

  /** A signal that only one side gave, while the two held different trades, follows from what parted them. */
  function causeOfLone(at: EpochMs, market: TestedMarket): Explained {
    if (market.wasOff(at)) return OFF;
    partings = partings.filter(({ to }) => to >= at);
    const underway = partings.filter(({ from }) => from <= at);
    const cause = (underway.find((parting) => parting.market === market) ?? underway[0])?.cause;
    return cause ? { cause, why: 'It follows from an earlier trade that only one side held.' } : NOT_SIGNALLED;
  }

  for (const { at, attempt, twin } of match(attempts, tested, marketOf)) {
    const live = attempt?.live ?? null;
    const either = live?.trade ?? twin;
    if (attempt?.isOpen) stillOpen++;
    if (!either) continue;
    const market = marketOf(either.symbol);
    const ends = [live && (attempt?.isOpen ? Number.POSITIVE_INFINITY : live.trade.closedAt), twin?.closedAt];
    const [first = at, last = first] = ends.flatMap((end) => end ?? []).sort((a, b) => a - b);
    const difference = (live ? netOf(live.trade) : 0) - (twin?.net ?? 0);

    const split = live && twin && !attempt?.isOpen ? splitPair(live, twin, market) : null;
    const lone = live && twin ? null : (attempt?.fate ?? causeOfLone(at, market));
    const parted = lone ?? split?.parted ?? (attempt?.isOpen ? live?.interference : null);
    if (parted) partings.push({ ...parted, market, from: lone ? at : first, to: last });
    if (attempt?.isOpen) continue;
    pairs.push({
      ...{ at, symbol: either.symbol ?? market.contract.name, side: either.side, live, tested: twin, difference },
      requestId: attempt?.requestId ?? null,
      parts: split?.parts ?? (lone && difference !== 0 ? { [lone.cause]: difference } : {}),
      why: (parted ?? live?.fills.entry.missed ?? live?.fills.exit.missed)?.why ?? null,
    });
  }
  return { pairs, stillOpen };
}
