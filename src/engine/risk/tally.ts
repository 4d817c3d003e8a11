import type { Limits } from '#shared/limits';
import { toMinor } from '#shared/money';
import type { EpochMs, Lots, Money } from '#shared/units';
import { type Deal, type Holding, netOf } from '../holdings';
import { exactLots } from '../steps';
import type { History, Losses, Standing, Streak } from './snapshot';
import { type DayRule, dayOfDate, mondayOf, tradingDays } from './trading-day';

export type TalliedDeal = Pick<
  Deal,
  'kind' | 'ticket' | 'order' | 'volume' | 'profit' | 'commission' | 'swap' | 'time'
> & {
  foreign?: boolean;
};

export type TallyTerms = DayRule & Pick<Limits, 'initial_capital' | 'start_date' | 'highest_opening_balance'>;

export type Tally = ReturnType<typeof createTally>;

export const NO_STREAK: Streak = { losses: 0, lastLossAt: 0 };

export const NO_LOSS: Losses = { today: 0, lastAt: Number.NEGATIVE_INFINITY };

function extend(streak: Streak, result: Money, time: EpochMs): Streak {
  if (result === 0) return streak;
  return result < 0 ? { losses: streak.losses + 1, lastLossAt: time } : NO_STREAK;
}

/**
 * Folds an account's deals, oldest first, into what the rules ask of its past. Opening balances are worked back
 * from the present one, so they do not depend on the app having run at a reset. Each call takes constant time.
 */
export function createTally(terms: TallyTerms) {
  const days = tradingDays(terms);
  const firstDay = terms.start_date === null ? Number.NEGATIVE_INFINITY : dayOfDate(terms.start_date);
  const open = new Map<string | null, { volume: Lots; result: Money; order: Deal['order'] }>();
  const streaks = { all: NO_STREAK, ours: NO_STREAK };
  let losses = { all: NO_LOSS, ours: NO_LOSS };
  const sinceStart = { result: 0, transfers: 0, peakResult: 0, bestDay: 0, tradingDays: 0, fills: 0 };
  /** Above the balance at the start, with transfers. */
  const highest = { close: 0, flat: 0 };
  let today = { day: Number.NEGATIVE_INFINITY, result: 0, opened: 0, openedByUs: 0, heldAtStart: false };
  let bounds = { dayStart: 0, dayEnd: Number.NEGATIVE_INFINITY, weekEnd: Number.NEGATIVE_INFINITY };
  let weekResult = 0;
  let total = 0;

  function advanceTo(time: EpochMs): void {
    if (time < bounds.dayEnd) return;
    const day = days.dayOf(time);
    if (today.day >= firstDay) sinceStart.bestDay = Math.max(sinceStart.bestDay, today.result);
    sinceStart.peakResult = Math.max(sinceStart.peakResult, sinceStart.result);
    highest.close = Math.max(highest.close, sinceStart.result + sinceStart.transfers);
    if (time >= bounds.weekEnd) weekResult = 0;
    today = { day, result: 0, opened: 0, openedByUs: 0, heldAtStart: open.size > 0 };
    losses = { all: { ...losses.all, today: 0 }, ours: { ...losses.ours, today: 0 } };
    bounds = { dayStart: days.startOf(day), dayEnd: days.startOf(day + 1), weekEnd: days.startOf(mondayOf(day) + 7) };
  }

  function followPosition(deal: TalliedDeal): void {
    const held = open.get(deal.ticket);
    // An addition to a net position is a trade too, however many fills it takes.
    const order = deal.kind === 'in' ? (deal.order ?? deal.ticket) : held?.order;
    if (deal.kind === 'in' && order !== held?.order) {
      if (today.opened++ === 0 && today.day >= firstDay) sinceStart.tradingDays++;
      if (!deal.foreign) today.openedByUs++;
    }
    const volume = exactLots((held?.volume ?? 0) + (deal.kind === 'in' ? deal.volume : -deal.volume));
    const result = (held?.result ?? 0) + netOf(deal);
    open.set(deal.ticket, { volume, result, order });
    if (volume > 0) return;
    open.delete(deal.ticket);
    streaks.all = extend(streaks.all, result, deal.time);
    if (!deal.foreign) streaks.ours = extend(streaks.ours, result, deal.time);
    if (result >= 0) return;
    const oneMore = ({ today }: Losses) => ({ today: today + 1, lastAt: deal.time });
    losses = { all: oneMore(losses.all), ours: deal.foreign ? losses.ours : oneMore(losses.ours) };
  }

  return {
    add(deal: TalliedDeal): void {
      if (deal.kind === 'credit') return;
      advanceTo(deal.time);
      const net = netOf(deal);
      total += net;
      const started = today.day >= firstDay;
      if (deal.kind === 'transfer') {
        // What is paid in before the first trade is the initial capital itself.
        if (started && (net < 0 || sinceStart.tradingDays > 0)) sinceStart.transfers += net;
        return;
      }
      today.result += net;
      weekResult += net;
      if (started) sinceStart.result += net;
      if (deal.kind !== 'charge' || open.has(deal.ticket)) followPosition(deal);
      if (started && deal.kind !== 'charge') sinceStart.fills++;
      if (open.size === 0) highest.flat = Math.max(highest.flat, sinceStart.result + sinceStart.transfers);
    },

    /** What the deals have added to the balance, transfers included. */
    total: (): Money => total,

    /** Whether the deals leave open exactly these positions. */
    explains: (positions: readonly Pick<Holding, 'ticket' | 'volume'>[]): boolean =>
      positions.length === open.size && positions.every(({ ticket, volume }) => open.get(ticket)?.volume === volume),

    historyAt({ time, balance, currency }: Pick<Standing, 'time' | 'balance' | 'currency'>): History {
      advanceTo(time);
      const { result, transfers, peakResult, bestDay } = sinceStart;
      const rebuiltCapital = balance - result - transfers;
      const capital = terms.initial_capital === null ? rebuiltCapital : toMinor(terms.initial_capital, currency);
      const opening = Math.max(rebuiltCapital + peakResult, toMinor(terms.highest_opening_balance ?? 0, currency));
      return {
        dayStart: bounds.dayStart,
        dayEnd: bounds.dayEnd,
        weekEnd: bounds.weekEnd,
        dayStartBalance: balance - today.result,
        weekStartBalance: balance - weekResult,
        heldAtDayStart: today.heldAtStart,
        tradesToday: { all: today.opened, ours: today.openedByUs },
        streaks: { ...streaks },
        losses,
        capital,
        breakEven: capital + transfers,
        peakGain: Math.max(0, opening - capital),
        bestDay: Math.max(bestDay, today.day >= firstDay ? today.result : 0),
        tradingDays: sinceStart.tradingDays,
        origin: rebuiltCapital,
        highestClose: rebuiltCapital + highest.close,
        highestFlat: rebuiltCapital + highest.flat,
        fills: sinceStart.fills,
      };
    },
  };
}
