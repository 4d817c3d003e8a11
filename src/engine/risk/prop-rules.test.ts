import { describe, expect, it } from 'vitest';
import { PRESETS } from '#shared/risk-presets';
import { toIso } from '#shared/units';
import { paperAccount } from '../../../tests/support/risk';
import { zoneNamed } from '../zones';
import { challengeProgress } from './challenge';
import { dailyCurfew, weekendCurfew } from './curfew';
import { tradingDays } from './trading-day';

const TWO_STEP = PRESETS.ftmo_2_step.limits;
const ONE_STEP = PRESETS.ftmo_1_step.limits;

describe('FTMO’s floors', () => {
  it('trail the highest midnight balance, and never fall', () => {
    const account = paperAccount(ONE_STEP);
    expect(account.floor('overall_loss')).toBe(90_000);
    expect(account.trade(6000).trade(-2000).floor('overall_loss')).toBe(90_000);
    expect(account.at('2025-03-05T10:00:00Z').floor('overall_loss')).toBe(94_000);
    expect(account.trade(-1000).at('2025-03-06T10:00:00Z').floor('overall_loss')).toBe(94_000);
  });

  it('are rebuilt from deals for a trader who joins in mid-challenge', () => {
    const account = paperAccount({ ...ONE_STEP, initial_capital: 100_000, start_date: '2025-03-04' });
    account.trade(4000).at('2025-03-05T10:00:00Z').trade(-1000).at('2025-03-12T10:00:00Z').trade(-500);
    expect([account.floor('overall_loss'), account.floor('daily_loss')]).toEqual([94_000, 100_000]);
  });

  it('take a peak from before the broker’s history from the trader', () => {
    const told = { initial_capital: 98_000, highest_opening_balance: 103_000 };
    expect(paperAccount({ ...ONE_STEP, ...told }).floor('overall_loss')).toBe(93_200);
  });

  it('stay a share of initial capital as the balance grows', () => {
    const account = paperAccount(TWO_STEP).trade(8000).at('2025-03-05T10:00:00Z');
    expect([account.floor('daily_loss'), account.floor('overall_loss')]).toEqual([103_000, 90_000]);
  });

  it('are breached by an open loser at the reset, with no price move', () => {
    const account = paperAccount(TWO_STEP).trade(2000).hold({ volume: 6, currentPrice: 1.09, stopLoss: 1.088 });
    expect(account.at('2025-03-04T22:59:59Z').breaches()).toEqual([]);
    expect(toIso(account.look().at)).toBe('2025-03-04T23:00:00Z');
    expect(account.at('2025-03-04T23:00:00Z').breaches()).toEqual(['daily_loss']);
  });

  it('deny the entry that could become that loser', () => {
    const account = paperAccount(TWO_STEP).trade(2000);
    expect(account.ask({ volume: 6 })).toEqual([
      { code: 'daily_loss', message: expect.stringMatching(/once it resets.*5,000.00 USD.*is 5 lots/) },
    ]);
    expect(account.denials({ volume: 5 })).toEqual([]);
  });

  it('reset by Prague, two hours into the server’s day from 10 to 31 March 2024 and otherwise one', () => {
    const days = tradingDays({ day_start_time: '00:00', day_start_zone: 'Europe/Prague' });
    const onServer = (date: string) =>
      toIso(zoneNamed('NY+7').toWall(days.startOf(days.dayOf(Date.parse(`${date}T12:00:00Z`))))).slice(11, 16);
    expect(['03-08', '03-11', '03-29', '04-01'].map((date) => onServer(`2024-${date}`))).toEqual([
      '01:00',
      '02:00',
      '02:00',
      '01:00',
    ]);

    // 01:30 on the server: today's in an ordinary week, and still yesterday's in the gap.
    expect(
      paperAccount(TWO_STEP, '2024-03-05T23:30:00Z').trade(-3000).at('2024-03-06T10:00:00Z').floor('daily_loss'),
    ).toBe(95_000);
    expect(
      paperAccount(TWO_STEP, '2024-03-12T22:30:00Z').trade(-3000).at('2024-03-13T10:00:00Z').floor('daily_loss'),
    ).toBe(92_000);
  });
});

describe('the other programmes', () => {
  it.each([
    [1.12, 96_900],
    [1.095, 95_000],
  ])('The5ers measures from the higher of opening balance and equity (price %d)', (currentPrice, floor) => {
    const account = paperAccount(PRESETS.the5ers_high_stakes.limits).hold({ currentPrice });
    expect(account.at('2025-03-04T22:00:00Z').floor('daily_loss')).toBe(floor);
  });

  it('The5ers resets at 17:00 in New York, in winter and in summer', () => {
    const account = paperAccount(PRESETS.the5ers_high_stakes.limits).trade(2000);
    expect(account.at('2025-03-04T21:59:00Z').floor('daily_loss')).toBe(95_000);
    expect(account.at('2025-03-04T22:00:00Z').floor('daily_loss')).toBe(96_900);
    account.at('2025-07-01T10:00:00Z').trade(-2000);
    expect(account.at('2025-07-01T20:59:00Z').floor('daily_loss')).toBe(96_900);
    expect(account.at('2025-07-01T21:00:00Z').floor('daily_loss')).toBe(95_000);
  });

  it.each([
    ['alpha_one', 97_920, 94_000],
    ['alpha_pro_6', 98_940, 94_000],
    ['alpha_pro_8', 96_000, 92_000],
    ['alpha_swing', 95_000, 90_000],
  ] as const)('%s has its own floors, with 2,000 of open profit at the reset', (id, daily, overall) => {
    const account = paperAccount(PRESETS[id].limits).hold({ currentPrice: 1.12 }).at('2025-03-04T22:00:00Z');
    expect([account.floor('daily_loss'), account.floor('overall_loss')]).toEqual([daily, overall]);
  });

  it('FTMO leaves a floating profit at the reset out of the floor', () => {
    const account = paperAccount(TWO_STEP).hold({ currentPrice: 1.12 });
    expect(account.at('2025-03-04T23:00:00Z').floor('daily_loss')).toBe(95_000);
  });

  it('Alpha Capital measures from the balance at midnight, UTC+2', () => {
    const account = paperAccount(PRESETS.alpha_capital.limits).trade(2000);
    expect(account.at('2025-03-04T21:59:00Z').floor('daily_loss')).toBe(95_000);
    expect(account.at('2025-03-04T22:00:00Z').floor('daily_loss')).toBe(96_900);
  });
});

describe('a challenge', () => {
  const progress = (account: ReturnType<typeof paperAccount>) =>
    challengeProgress(account.set, account.look().snapshot);

  it('is delayed by too good a day, which is no breach', () => {
    const account = paperAccount(ONE_STEP).trade(6000).at('2025-03-05T10:00:00Z').trade(4000);
    expect(progress(account)).toMatchObject({ profit: 1_000_000, bestDayPercent: 60, objectivesMet: false });
    expect(account.breaches()).toEqual([]);
    expect(progress(account.at('2025-03-06T10:00:00Z').trade(2000))).toMatchObject({
      tradingDays: 3,
      objectivesMet: true,
    });
  });

  it('counts from its start date, and needs its trading days', () => {
    const account = paperAccount({ ...TWO_STEP, start_date: '2025-03-05' })
      .trade(-20_000)
      .transfer(20_000);
    account.at('2025-03-05T10:00:00Z').trade(5000).trade(5000);
    expect(progress(account)).toMatchObject({
      profit: 1_000_000,
      target: 1_000_000,
      tradingDays: 1,
      objectivesMet: false,
    });
  });

  it('is met at exactly its target and its trading days, with no position open', () => {
    const terms = { challenge_target_percent: 10, challenge_min_trading_days: 1 };
    const accounts = [
      paperAccount(terms).trade(10_000),
      paperAccount(terms).trade(9999.99),
      paperAccount(terms).trade(10_000).hold(),
      paperAccount({}).trade(10_000),
    ];
    expect(accounts.map((account) => progress(account).objectivesMet)).toEqual([true, false, false, false]);
    const { set, look } = paperAccount(terms).trade(10_000).hold();
    const { snapshot } = look();
    const orders = snapshot.exposures.map((held) => ({ ...held, pending: true }));
    expect(challengeProgress(set, { ...snapshot, exposures: orders }).objectivesMet).toBe(true);
    expect(progress(paperAccount({}))).toMatchObject({ target: null, bestDayPercent: null });
  });

  it('takes deposits and withdrawals for neither profit nor loss', () => {
    const account = paperAccount({ ...TWO_STEP, initial_capital: 100_000, daily_profit_target_percent: 2 }).trade(1000);
    expect(account.transfer(-20_000).breaches()).toEqual([]);
    expect([account.floor('daily_loss'), account.floor('overall_loss')]).toEqual([75_000, 70_000]);
    expect(account.transfer(50_000).breaches()).toEqual([]);
    expect(progress(account).profit).toBe(100_000);
  });
});

describe('the trading day', () => {
  const NEW_YORK = { day_start_time: '17:00', day_start_zone: 'America/New_York' };
  const spell = (curfew: { from: number; until: number } | null) => curfew && [toIso(curfew.from), toIso(curfew.until)];

  it('starts the week on Sunday evening when it starts in the evening', () => {
    const account = paperAccount({ ...NEW_YORK, max_weekly_loss_percent: 4 }).trade(-4000);
    expect(account.breaches()).toEqual(['weekly_loss']);
    expect(account.at('2025-03-09T20:59:00Z').breaches()).toEqual(['weekly_loss']);
    expect(account.at('2025-03-09T21:00:00Z').breaches()).toEqual([]);
  });

  it.each([
    ['2025-03-30', '02:30', 'Europe/Prague'],
    ['2025-10-26', '02:30', 'Europe/Prague'],
    ['2025-03-09', '02:30', 'America/New_York'],
    ['2025-11-02', '01:30', 'America/New_York'],
  ])('holds every instant once when its start falls in the clock change of %s', (date, start, zone) => {
    const days = tradingDays({ day_start_time: start, day_start_zone: zone });
    for (let time = Date.parse(date) - 3_600_000; time < Date.parse(date) + 36_000_000; time += 600_000) {
      expect(days.startOf(days.dayOf(time))).toBeLessThanOrEqual(time);
      expect(days.startOf(days.dayOf(time) + 1)).toBeGreaterThan(time);
    }
  });

  it('ends a curfew at the next reset, and the weekend’s at Monday’s', () => {
    expect(dailyCurfew(NEW_YORK, '16:45', Date.parse('2025-03-04T21:44:00Z'))).toBeNull();
    expect(spell(dailyCurfew(NEW_YORK, '16:45', Date.parse('2025-03-04T21:45:00Z')))).toEqual([
      '2025-03-04T21:45:00Z',
      '2025-03-04T22:00:00Z',
    ]);
    expect(spell(dailyCurfew(NEW_YORK, '17:00', Date.parse('2025-03-04T22:01:00Z')))).toEqual([
      '2025-03-04T22:00:00Z',
      '2025-03-04T22:05:00Z',
    ]);
    expect(spell(weekendCurfew(NEW_YORK, '16:00', Date.parse('2025-03-08T12:00:00Z')))).toEqual([
      '2025-03-07T21:00:00Z',
      '2025-03-09T21:00:00Z',
    ]);
    expect(weekendCurfew(NEW_YORK, '16:00', Date.parse('2025-03-06T21:30:00Z'))).toBeNull();
  });

  it.each([
    ['past midnight', dailyCurfew, '18:00', '2025-03-05T21:59:59Z', true],
    ['at the next reset', dailyCurfew, '16:45', '2025-03-04T22:00:00Z', false],
    ['at Monday’s reset', weekendCurfew, '16:00', '2025-03-09T21:00:00Z', false],
  ])('holds a curfew %s or not', (_, curfew, at, time, holds) => {
    expect(curfew(NEW_YORK, at, Date.parse(time)) !== null).toBe(holds);
  });

  it('holds the weekend’s curfew on Monday morning when the day starts at noon', () => {
    const noon = { day_start_time: '12:00', day_start_zone: 'UTC' };
    expect(spell(weekendCurfew(noon, '16:00', Date.parse('2025-03-10T11:00:00Z')))).toEqual([
      '2025-03-07T16:00:00Z',
      '2025-03-10T12:00:00Z',
    ]);
  });
});
