import { describe, expect, it } from 'vitest';
import { type Limits, NO_LIMITS } from '#shared/limits';
import { MINUTE_MS } from '#shared/units';
import { EURUSD } from '../../../tests/support/risk';
import { blackoutsNear, checkBlackout, type NewsEvent, type NewsSource } from './blackout';

const RELEASE = Date.parse('2025-03-07T13:30:00Z');
const [OPENS, ENDS] = [RELEASE - 5 * MINUTE_MS, RELEASE + 2 * MINUTE_MS];
const BLACKOUT: Limits = {
  ...NO_LIMITS,
  news_blackout_impact: 'medium',
  news_minutes_before: 5,
  news_minutes_after: 2,
};

function calendarOf(...events: Partial<NewsEvent>[]): NewsSource {
  const payrolls: NewsEvent = { time: RELEASE, currency: 'USD', impact: 'high', title: 'Payrolls' };
  const all = events.map((event) => ({ ...payrolls, ...event }));
  return { between: (from, to) => all.filter(({ time }) => from <= time && time < to), covers: () => true };
}

describe('a news blackout', () => {
  it('runs from its minutes before a release to its minutes after, both included', () => {
    const blocks = (time: number) => checkBlackout([NO_LIMITS, BLACKOUT], calendarOf({}), EURUSD, time).length;
    expect([OPENS - 1, OPENS, ENDS, ENDS + 1].map(blocks)).toEqual([0, 1, 1, 0]);
  });

  it.each<[Partial<NewsEvent>, Partial<Limits>, number]>([
    [{ impact: 'medium' }, {}, 1],
    [{ impact: 'low' }, {}, 0],
    [{ impact: 'holiday' }, { news_blackout_impact: 'low' }, 0],
    [{ allDay: true }, {}, 0],
    [{ currency: 'EUR' }, {}, 1],
    [{ currency: 'ALL' }, {}, 1],
    [{ currency: 'JPY' }, {}, 0],
    [{}, { news_currencies: ['usd'] }, 1],
    [{}, { news_currencies: ['EUR'] }, 0],
    [{}, { news_currencies: ['EUR', 'UDS'] }, 1],
    [{ currency: 'ALL' }, { news_currencies: ['EUR'] }, 1],
  ])('for %o under %o gives EURUSD %d reason', (event, limits, reasons) => {
    expect(checkBlackout([{ ...BLACKOUT, ...limits }], calendarOf(event), EURUSD, RELEASE)).toHaveLength(reasons);
  });

  it('names the release that blocks longest', () => {
    const calendar = calendarOf({}, { time: RELEASE + MINUTE_MS, title: 'Speech' });
    expect(checkBlackout([BLACKOUT], calendar, EURUSD, RELEASE)).toEqual([
      {
        code: 'news_blackout',
        message: 'USD Speech at 2025-03-07T13:31:00Z blocks entries until 2025-03-07T13:33:00Z.',
      },
    ]);
  });

  it('denies entries while the calendar is out of date, but only where one is set', () => {
    const outdated = { ...calendarOf(), covers: () => false };
    expect(checkBlackout([BLACKOUT], outdated, EURUSD, RELEASE)).toMatchObject([{ code: 'calendar_outdated' }]);
    expect(checkBlackout([NO_LIMITS], outdated, EURUSD, RELEASE)).toEqual([]);
  });

  it('is seen coming as far ahead as is asked', () => {
    const ahead = (aheadMs: number) => blackoutsNear([NO_LIMITS, BLACKOUT], calendarOf({}), OPENS - MINUTE_MS, aheadMs);
    expect([ahead(MINUTE_MS - 1), ahead(MINUTE_MS)]).toMatchObject([[], [{ from: OPENS, to: ENDS }]]);
  });
});
