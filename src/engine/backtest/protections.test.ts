import { describe, expect, test } from 'vitest';
import { PROPOSED_PROTECTIONS, type Protections } from '#shared/catalogue/protections';
import { type Limits, NO_LIMITS } from '#shared/limits';
import { HOUR_MS, MINUTE_MS } from '#shared/units';
import { barsFrom, dataOf, FLAT, MONDAY, run } from '../../../tests/support/backtest-engine';
import { resample } from '../resample';
import type { NewsEvent } from '../risk/blackout';
import type { Definition } from '../strategy/definition';
import { UTC } from '../zones';
import type { Rules } from './referee';

// A lot is bought at 1.1001 and pays 7.00 USD in commission, so each 0.001 is 100 USD.
const hour = (count: number) => MONDAY + count * HOUR_MS;
const flat = (count: number) => Array<number[]>(count).fill(FLAT);
/** Bars that each run straight from the last close to their own. */
const path = (...closes: number[]) =>
  closes.map((close, index) => {
    const open = closes[index - 1] ?? close;
    return [open, Math.max(open, close), Math.min(open, close), close];
  });
const halfHours = (rows: number[][]) => {
  const bars = barsFrom(rows, 30 * MINUTE_MS);
  return dataOf(resample(bars, 'H1', UTC), { fine: { timeframe: 'M30', bars } });
};

const holds =
  (lots: number, { andRests = false } = {}): Definition['setup'] =>
  ({ trade }) =>
  () => {
    if (trade.positions.length > 0) return;
    trade.buy({ lots, stopLoss: 1.09 });
    if (andRests) trade.buy({ lots: 0.01, stop: 1.105, stopLoss: 1.1 });
  };

function rules(limits: Partial<Limits>, protections: Partial<Protections>, news: NewsEvent[] = []): Rules {
  const sets: [Limits, Limits] = [{ ...NO_LIMITS, ...limits }, NO_LIMITS];
  return { limits: sets, news, agreed: { sets, protections: { ...PROPOSED_PROTECTIONS, ...protections } } };
}

describe('news', () => {
  const BLACKOUT = { news_blackout_impact: 'high', news_minutes_before: 5, news_minutes_after: 30 } as const;
  const cpi = (time: number, more = {}): NewsEvent => ({
    time,
    currency: 'USD',
    impact: 'high',
    title: 'CPI',
    ...more,
  });

  test('the blackout denies entries around an event of the symbol’s currencies and the chosen impact', () => {
    const everyBar: Definition['setup'] =
      ({ trade }) =>
      () =>
        trade.buy({ lots: 0.1, stopLoss: 1.09 });
    const news = [cpi(hour(1.5)), cpi(hour(3), { currency: 'JPY' }), cpi(hour(4), { impact: 'low' })];
    const { trades, denials } = run(everyBar, dataOf(barsFrom(flat(4))), { limits: rules(BLACKOUT, {}).limits, news });
    expect(trades.map(({ openedAt }) => openedAt)).toEqual([1, 3, 4].map(hour));
    expect(denials).toMatchObject([{ code: 'news_blackout', count: 1 }]);
  });

  test('a resting order is cancelled before the spike that would have filled it, and flattening closes too', () => {
    const tested = (before_news: Protections['before_news']) =>
      run(
        holds(1, { andRests: true }),
        dataOf(barsFrom(path(1.1, 1.101, 1.108))),
        rules(BLACKOUT, { before_news }, [cpi(hour(2.5))]),
      );
    expect(tested('nothing').trades.map(({ entryPrice }) => entryPrice)).toEqual([1.1001, 1.105]);
    expect(tested('cancel_orders')).toMatchObject({
      trades: [{ net: 79_000 - 700, reason: 'end_of_test' }],
      swept: { closed: 0, cancelled: 1, early: 1 },
    });
    expect(tested('flatten').trades).toMatchObject([{ closedAt: hour(2), net: 9000 - 700, reason: 'protection' }]);
  });

  test('a position is not closed inside a window that opened while the market was shut', () => {
    const bars = barsFrom(flat(2));
    bars.time[1] = hour(5);
    const { trades } = run(holds(1), dataOf(bars), rules(BLACKOUT, { before_news: 'flatten' }, [cpi(hour(5))]));
    expect(trades).toMatchObject([{ reason: 'end_of_test' }]);
  });
});

describe('flattening at a set time', () => {
  test('takes the price of that time from finer bars, and bars entries until the next day', () => {
    const data = halfHours([...flat(42), ...path(1.1, 1.102, 1.104).slice(1), ...flat(6)]);
    const { trades, denials, swept } = run(holds(1), data, rules({}, { flatten_daily_at: '21:30' }));
    expect(trades).toMatchObject([
      { closedAt: hour(21.5), exitPrice: 1.102, swap: 0, net: 19_000 - 700, reason: 'protection' },
      { openedAt: hour(24), reason: 'end_of_test' },
    ]);
    expect(denials).toMatchObject([{ code: 'protection_due', count: 2 }]);
    expect(swept).toEqual({ closed: 1, cancelled: 0, early: 0 });
  });

  test('on Friday leaves the other days alone, and keeps the account’s clock', () => {
    const friday = rules({ day_start_zone: 'America/New_York' }, { flatten_friday_at: '16:00' });
    const { trades } = run(holds(1), dataOf(barsFrom(flat(6 * 24))), friday);
    expect(trades).toMatchObject([{ openedAt: hour(5), closedAt: hour(4 * 24 + 21), reason: 'protection' }]);
  });
});

describe('a breach', () => {
  // The floor is 1,000 USD down, and a buffer of 50% brings it to 500.
  const LOSS = { max_daily_loss_percent: 1 };
  const dip = halfHours(path(1.1, 1.1, 1.094, 1.1, 1.1, 1.1));

  test('within its buffer flattens at the finer bar that closes there, though the hour recovers', () => {
    const { trades, denials } = run(holds(0.9), dip, rules(LOSS, { on_breach: 'flatten', buffer_percent: 50 }));
    expect(trades).toMatchObject([{ closedAt: hour(1.5), net: -54_900 - 630, reason: 'protection' }]);
    expect(denials).toMatchObject([{ code: 'daily_loss', count: 2 }]);
    expect(run(holds(0.9), dip, rules(LOSS, { on_breach: 'flatten' })).trades).toMatchObject([
      { reason: 'end_of_test' },
    ]);
  });

  test('cancels resting entries and keeps the position, unless told to flatten', () => {
    const { trades, swept } = run(holds(0.9, { andRests: true }), dip, rules(LOSS, { buffer_percent: 50 }));
    expect(trades).toMatchObject([{ reason: 'end_of_test' }]);
    expect(swept).toEqual({ closed: 0, cancelled: 1, early: 0 });
  });

  test('of a profit target flattens too, but one that only an agent set does not', () => {
    const spike = halfHours(path(1.1, 1.1, 1.106, 1.1));
    const target = rules({ daily_profit_target_percent: 0.5 }, { on_breach: 'flatten' });
    expect(run(holds(1), spike, target).trades).toMatchObject([{ net: 59_000 - 700, reason: 'protection' }]);
    const tightened = { ...rules({}, { on_breach: 'flatten' }), limits: target.limits };
    expect(run(holds(1), spike, tightened).trades).toMatchObject([{ reason: 'end_of_test' }]);
  });
});
