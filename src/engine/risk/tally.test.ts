import { describe, expect, it } from 'vitest';
import { NO_LIMITS } from '#shared/limits';
import { paperAccount } from '../../../tests/support/risk';
import { createTally, type TalliedDeal } from './tally';
import { markDay, type Watermarks } from './watermarks';

const TUESDAY = Date.parse('2025-03-04T10:00:00Z');
const WEDNESDAY = Date.parse('2025-03-05T10:00:00Z');

function tallyOf(...deals: Partial<TalliedDeal>[]) {
  const tally = createTally(NO_LIMITS);
  const entry = { kind: 'in', ticket: '1', volume: 1, profit: 0, commission: 0, swap: 0, time: TUESDAY } as const;
  for (const deal of deals) tally.add({ ...entry, ...deal });
  return { ...tally, at: (time: number) => tally.historyAt({ time, balance: 10_000_000, currency: 'USD' }) };
}

describe('an account’s deals', () => {
  it('make one trade of a position that is filled and closed in parts, judged by its whole result', () => {
    const parts: Partial<TalliedDeal>[] = [{ commission: -7 }, { commission: -7 }, { kind: 'out', profit: -10 }];
    expect(tallyOf(...parts).at(TUESDAY).streaks.all.losses).toBe(0);
    expect(tallyOf(...parts, { kind: 'out', profit: 20 }).at(TUESDAY)).toMatchObject({
      tradesToday: { all: 1 },
      streaks: { all: { losses: 1 } },
    });
  });

  it('count no entry for the exit of a position from before the history', () => {
    expect(tallyOf({ kind: 'out' }).at(TUESDAY).tradesToday.all).toBe(0);
  });

  it('take a charge for a loss of the day, and for no lost trade', () => {
    expect(tallyOf({ kind: 'charge', ticket: null, volume: 0, profit: -500 }).at(TUESDAY)).toMatchObject({
      dayStartBalance: 10_000_500,
      streaks: { all: { losses: 0 } },
    });
  });

  it('let a trade that breaks even neither end nor lengthen a streak', () => {
    expect(paperAccount({}).trade(-1).trade(0).look().snapshot.streaks.ours.losses).toBe(1);
  });

  it('carry the week’s result from day to day', () => {
    const account = paperAccount({ max_weekly_loss_percent: 5 }).trade(-3000);
    expect(account.at('2025-03-07T10:00:00Z').floor('weekly_loss')).toBe(95_000);
    expect(account.at('2025-03-10T10:00:00Z').floor('weekly_loss')).toBe(92_150);
  });

  it('say whether anything was held over the reset', () => {
    const held = [tallyOf({}), tallyOf({}, { kind: 'out' })].map((tally) => tally.at(WEDNESDAY).heldAtDayStart);
    expect(held).toEqual([true, false]);
  });

  it('explain exactly the positions that they leave open', () => {
    const tally = tallyOf({}, { ticket: '2' }, { kind: 'out', volume: 0.7, profit: 50, commission: -5 });
    const explains = (volumes: Record<string, number>) =>
      tally.explains(Object.entries(volumes).map(([ticket, volume]) => ({ ticket, volume })));
    expect(explains({ 1: 0.3, 2: 1 })).toBe(true);
    expect([explains({ 1: 1, 2: 1 }), explains({ 1: 0.3 }), explains({ 1: 0.3, 3: 1 })]).toEqual([false, false, false]);
    expect(tally.total()).toBe(45);
  });

  it.each([
    ['a deposit before the first trade', () => paperAccount({}).transfer(5000).trade(100), 105_000, 105_000],
    ['no later deposit', () => paperAccount({}).trade(100).transfer(5000), 100_000, 105_000],
    ['no withdrawal', () => paperAccount({}).transfer(-5000), 100_000, 95_000],
    [
      'all that came before the start',
      () => paperAccount({ start_date: '2025-03-05' }).transfer(-5000),
      95_000,
      95_000,
    ],
  ])('put into the initial capital %s', (_, account, capital, breakEven) => {
    expect(account().look().snapshot).toMatchObject({ capital: capital * 100, breakEven: breakEven * 100 });
  });

  it('find the best day from the start date on, today included', () => {
    const account = paperAccount({ start_date: '2025-03-05' });
    const bestDay = () => account.look().snapshot.bestDay / 100;
    const days = ['04', '05', '06'].map((day, index) => {
      account.at(`2025-03-${day}T10:00:00Z`).trade(900 - index * 100);
      return bestDay();
    });
    expect(days).toEqual([0, 800, 800]);
  });
});

describe('the day’s watermarks', () => {
  const { snapshot } = paperAccount({}).look();

  it('keep the first moment of the highest and the lowest result', () => {
    let marks: Watermarks | null = null;
    for (const [time, pnl] of [0, 5, -3, 1, 5, -3].entries()) {
      marks = markDay(marks, { ...snapshot, time, equity: snapshot.equity + pnl }, true);
    }
    expect(marks).toMatchObject({ high: { pnl: 5, time: 1 }, low: { pnl: -3, time: 2 } });
  });

  it('know the floating result at the reset only if it was watched, or nothing was held', () => {
    const float = (heldAtDayStart: boolean, watched: boolean) =>
      markDay(null, { ...snapshot, heldAtDayStart, equity: snapshot.equity + 7 }, watched).openingFloat;
    expect([float(true, true), float(true, false), float(false, false)]).toEqual([7, null, 0]);
  });
});
