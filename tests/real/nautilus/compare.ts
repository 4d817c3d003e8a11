import { direction } from '#engine/market';
import { sum } from '#shared/money';
import type { Side } from '#shared/trading';
import { toIso } from '#shared/units';
import type { Fill, Outcome, Rested, Scenario, TheirOutcome, Tick } from './scenario';

/** The rules by which our simulator may differ, as the manual's table of fills words them. */
export const RULES = {
  tickPrice: 'A bar or a tick opens beyond the level.',
  firstPassed: 'One move passes several levels that affect each other.',
  expired: 'A pending order reaches its expiry time.',
};

export type Verdict = 'equal' | keyof typeof RULES | `unexplained: ${string}`;

/** One order's fills on one tick. We book a reversal as two deals, and each deal is rounded by itself. */
interface Execution extends Fill {
  deals: Fill[];
}

function executionsAt(tick: number, { fills }: Outcome): Execution[] {
  const groups = Map.groupBy(
    fills.filter((fill) => fill.tick === tick),
    ({ by, side }) => `${by} ${side}`,
  );
  return [...groups.values()]
    .map((deals) => ({
      ...(deals[0] as Fill),
      volume: Number(sum(deals, ({ volume }) => volume).toFixed(2)),
      commission: sum(deals, ({ commission }) => commission),
      profit: sum(deals, ({ profit }) => profit),
      deals,
    }))
    .sort((a, b) => `${a.by} ${a.side}`.localeCompare(`${b.by} ${b.side}`));
}

/** Whether our whole cents are their exact amount, rounded that many times. */
const isRounded = (ours: number, theirs: number, times: number) => Math.abs(ours - theirs) <= times * 0.5001;

/** The step that placed an order. An exit has none, and gives NaN. */
const stepOf = (by: string) => Number.parseInt(by, 10);

const firstAt = (index: number, { fills }: Outcome) => fills.find(({ tick }) => tick === index);

const quoteFor = (side: Side, [, bid, ask]: Tick) => (side === 'buy' ? ask : bid);

/** How far a tick has gone past the level at which an order fills. Negative if it does not fill the order. */
function passedBy({ side, limit, trigger, triggered }: Rested, index: number, tick: Tick): number {
  const past = (level: number) => Number(((quoteFor(side, tick) - level) * direction(side)).toFixed(8));
  if (limit === null) return past(trigger as number);
  if (trigger === null || (triggered !== null && triggered < index)) return 0 - past(limit);
  return past(limit) > 0 ? -1 : past(trigger);
}

/** The tick reached rival orders, by NautilusTrader's own list of what rested, and we began with the first on its way. */
function tookFirstPassed({ netting, ticks }: Scenario, index: number, ours: Outcome, theirs: TheirOutcome): boolean {
  const first = firstAt(index, ours);
  if (!first) return false;
  const rivals = theirs.orders
    .filter(({ by, placed, ended }) => placed < index && ended >= index && (netting || stepOf(by) === stepOf(first.by)))
    .map((order) => ({ by: order.by, past: passedBy(order, index, ticks[index] as Tick) }))
    .filter(({ past }) => past >= 0);
  const furthest = Math.max(...rivals.map(({ past }) => past));
  const pending = rivals.filter(({ by }) => stepOf(by) >= 0);
  const groupsFilled = executionsAt(index, ours).flatMap(({ by }) => (stepOf(by) >= 0 ? stepOf(by) : []));
  return (
    rivals.length > 1 &&
    pending.length > 0 &&
    new Set(groupsFilled).size === groupsFilled.length &&
    rivals.some(({ by, past }) => by === first.by && past === furthest)
  );
}

/** They filled an order on a tick at the very time of its expiry, and we did not. */
function filledAtExpiry({ steps, ticks }: Scenario, ours: Fill[], theirs: Fill[]): boolean {
  return theirs.some(({ by, tick }) => {
    const step = steps[stepOf(by)];
    const lapses = step?.action === 'enter' && step.entry.expires_at === toIso((ticks[tick] as Tick)[0]);
    return lapses && !ours.some((fill) => stepOf(fill.by) === stepOf(by));
  });
}

/** We filled at the tick's price, and they at a price written on the order. */
function tookTickPrice({ ticks }: Scenario, ours: Fill, theirs: Fill, { orders }: TheirOutcome): boolean {
  const isWritten = ({ by, limit, trigger }: Rested) =>
    by === theirs.by && limit !== null && [limit, trigger].includes(theirs.price);
  return ours.price === quoteFor(ours.side, ticks[ours.tick] as Tick) && orders.some(isWritten);
}

/** Having filled an order at its written price, the default model matches the tick's other orders against that price. */
function movedTheQuote(scenario: Scenario, ours: Execution[], other: Execution[], theirs: TheirOutcome): boolean {
  const isAtQuote = ({ side, price, tick }: Fill) => price === quoteFor(side, scenario.ticks[tick] as Tick);
  const moves = (our: Fill, their: Fill) =>
    our.by === their.by && !isAtQuote(their) && tookTickPrice(scenario, our, their, theirs);
  return ours.every(isAtQuote) && ours.some((our) => other.some((their) => moves(our, their)));
}

/** Goes through the fills in time. Once the two accounts hold different things, there is no more to compare. */
export function compare(scenario: Scenario, ours: Outcome, theirs: TheirOutcome): Verdict {
  const filledOn = new Set([...ours.fills, ...theirs.fills].map(({ tick }) => tick));
  let verdict: Verdict = 'equal';
  let gainedByPrices = 0;

  for (const tick of [...filledOn].sort((a, b) => a - b)) {
    const [mine, other] = [executionsAt(tick, ours), executionsAt(tick, theirs)];
    const unexplained = `unexplained: ours ${JSON.stringify(mine)}, theirs ${JSON.stringify(other)}` as const;
    const ofRivals = tookFirstPassed(scenario, tick, ours, theirs) ? 'firstPassed' : unexplained;
    const lots = (fills: Fill[]) => fills.map(({ by, side, volume }) => `${by} ${side} ${volume}`).join();
    if (lots(mine) !== lots(other)) {
      if (filledAtExpiry(scenario, mine, other)) return 'expired';
      return ofRivals === unexplained && movedTheQuote(scenario, mine, other, theirs) ? 'tickPrice' : ofRivals;
    }

    for (const [index, our] of mine.entries()) {
      const their = other[index] as Execution;
      if (our.deals.some(({ price }) => price !== our.price)) return unexplained;
      for (const deal of their.deals.filter(({ price }) => price !== our.price)) {
        if (!tookTickPrice(scenario, our, deal, theirs)) return unexplained;
        verdict = 'tickPrice';
        gainedByPrices +=
          (deal.price - our.price) * direction(deal.side) * deal.volume * scenario.spec.contractSize * 100;
      }
      if (!isRounded(our.commission, their.commission, our.deals.length)) return unexplained;
      if (verdict === 'equal' && !isRounded(our.profit, their.profit, our.deals.length))
        return firstAt(tick, ours)?.by === firstAt(tick, theirs)?.by ? unexplained : ofRivals;
    }
  }
  const agrees = isRounded(ours.result, theirs.result + gainedByPrices, 2 * ours.fills.length);
  return agrees ? verdict : `unexplained: our result is ${ours.result} cents, and theirs ${theirs.result}`;
}
