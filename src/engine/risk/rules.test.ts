import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Limits, NO_LIMITS } from '#shared/limits';
import { checkEntry, EURUSD, entryOf, GBPUSD, paperAccount } from '../../../tests/support/risk';
import type { Order } from '../holdings';

const US500 = { ...EURUSD, name: 'US500', baseCurrency: 'USD' };

describe('an entry', () => {
  it.each<[string, Partial<Limits>, Partial<Order>, Partial<Order>]>([
    ['stop_required', { require_stop_loss: true }, {}, { stopLoss: null }],
    ['unknown_risk', { max_weekly_loss_percent: 5 }, {}, { stopLoss: null }],
    ['risk_per_trade', { max_risk_per_trade_percent: 1 }, {}, { volume: 1.01 }],
    ['max_lots', { max_lots: 0.29 }, { volume: 0.29 }, { volume: 0.3 }],
    ['reward_to_risk', { min_reward_to_risk: 1.5 }, { takeProfit: 1.115 }, { takeProfit: 1.11499 }],
    ['reward_to_risk', { min_reward_to_risk: 1.5 }, { takeProfit: 1.2 }, {}],
    ['daily_loss', { max_daily_loss_percent: 3 }, { volume: 2 }, { volume: 2.01 }],
    ['weekly_loss', { max_weekly_loss_percent: 3 }, { volume: 2 }, { volume: 2.01 }],
    ['overall_loss', { max_overall_loss_percent: 3 }, { volume: 2 }, { volume: 2.01 }],
    ['symbol_exposure', { max_lots_per_symbol: 1.3 }, { volume: 0.3 }, { volume: 0.31 }],
    ['currency_exposure', { max_currency_exposure_percent: 220 }, {}, { volume: 1.01 }],
  ])('beside one open lot is denied as %s just past %o', (code, limits, passing, failing) => {
    const account = paperAccount(limits).hold();
    expect(account.denials(passing)).toEqual([]);
    expect(account.denials(failing)).toEqual([code]);
  });

  it.each<[string, Partial<Limits>, Partial<Limits>]>([
    ['spread_too_wide', { max_spread_points: 10 }, { max_spread_points: 9 }],
    ['symbol_not_allowed', { allowed_symbols: ['eurusd'] }, { allowed_symbols: ['GBPUSD'] }],
    ['max_trades_per_day', { max_trades_per_day: 4 }, { max_trades_per_day: 3 }],
    ['max_open_positions', { max_open_positions: 3 }, { max_open_positions: 2 }],
    ['max_open_per_symbol', { max_open_per_symbol: 2 }, { max_open_per_symbol: 1 }],
  ])('is denied as %s', (code, loose, tight) => {
    const under = (limits: Partial<Limits>) =>
      paperAccount(limits).trade(10).hold().hold({ contract: GBPUSD }).denials();
    expect([under(loose), under(tight)]).toEqual([[], [code]]);
  });

  it('adds up one currency across symbols, and does not net opposite trades', () => {
    const account = paperAccount({ max_currency_exposure_percent: 200 }).hold({ contract: GBPUSD });
    account.hold({ side: 'sell', stopLoss: 1.11 });
    expect(account.ask()[0]?.message).toMatch(/short USD are worth 110,000.00 USD.*0.81 lots/);
  });

  it.each<[string, Partial<Limits>, Partial<Order>, RegExp]>([
    ['the allowed symbols', { allowed_symbols: ['GBPUSD', 'US500'] }, {}, /symbols: GBPUSD, US500\.$/],
    ['that no symbol is allowed', { allowed_symbols: [] }, {}, /symbols: none\.$/],
    ['its reward to risk', { min_reward_to_risk: 2 }, { takeProfit: 1.11999 }, /is 1.99 times the risk.*is 2\.$/],
    ['to give a target', { min_reward_to_risk: 2 }, {}, /give a stop and a target/],
    ['to give a stop', { min_reward_to_risk: 2 }, { stopLoss: null, takeProfit: 9 }, /give a stop and a target/],
    ['that only the least volume passes', { max_risk_per_trade_percent: 0.01 }, {}, /is 0.01 lots\.$/],
    ['that one step less passes', { max_lots: 0.99 }, {}, /is 0.99 lots\.$/],
    ['the volume that fills a currency’s limit', { max_currency_exposure_percent: 55 }, {}, /is 0.5 lots\.$/],
  ])('is told %s', (_, limits, order, message) => {
    expect(paperAccount(limits).ask(order)).toMatchObject([{ message: expect.stringMatching(message) }]);
  });

  it('is told no volume that is below the symbol’s minimum', () => {
    const [denial] = paperAccount({ max_lots: 0.09 }).ask({}, { ...EURUSD, volumeMin: 0.1 });
    expect(denial?.message).toMatch(/No volume would pass/);
  });

  it('gets one reason for each rule, and a volume only where size is the trouble', () => {
    const sets = [{ max_lots: 0.5, max_spread_points: 1 }, { max_lots: 0.2 }].map((set) => ({ ...NO_LIMITS, ...set }));
    expect(checkEntry(sets, paperAccount({}).look().snapshot, entryOf())).toEqual([
      { code: 'max_lots', message: expect.stringMatching(/is 0.2 lots\.$/) },
      { code: 'spread_too_wide', message: expect.stringMatching(/the limit is 1\.$/) },
    ]);
  });

  it.each([
    ['another spelling of its pair', EURUSD, { ...EURUSD, name: 'EURUSD.m' }, true],
    ['a pair with one of its currencies', EURUSD, GBPUSD, false],
    ['its own index', US500, US500, true],
    ['another index in the same currency', US500, { ...US500, name: 'US30' }, false],
  ])('beside %s shares a symbol’s limit or not', (_, asked, contract, shares) => {
    const account = paperAccount({ max_open_per_symbol: 1 }).hold({ contract, side: 'sell' });
    expect(account.denials({}, asked)).toEqual(shares ? ['max_open_per_symbol'] : []);
  });

  it.each(['pending', 'inFlight'])('counts an order that is %s as one of today’s trades', (state) => {
    const { snapshot } = paperAccount({}).hold().look();
    const exposures = snapshot.exposures.map((held) => ({ ...held, [state]: true }));
    const sets = [{ ...NO_LIMITS, max_trades_per_day: 2 }];
    expect(checkEntry(sets, snapshot, entryOf())).toEqual([]);
    expect(checkEntry(sets, { ...snapshot, exposures }, entryOf())).toMatchObject([{ code: 'max_trades_per_day' }]);
  });

  it.each(['max_trades_per_day', 'max_open_positions'])('can have %s count our trades alone', (name) => {
    const account = paperAccount({ [name]: 1, count_foreign_trades: false }).hold({ foreign: true });
    expect(account.denials()).toEqual([]);
    expect(account.hold().denials()).toEqual([name]);
  });

  it('is told a volume that passes every size limit, and no smaller one than need be', async () => {
    const share = fc.integer({ min: 1, max: 60 }).map((tenths) => tenths / 10);
    const limits = fc.record({
      max_risk_per_trade_percent: share,
      max_daily_loss_percent: share,
      max_lots: share,
      max_lots_per_symbol: share,
    });
    const costly = { ...EURUSD, commissionPerLot: 3.5, swapLong: -0.00007 };
    await fc.assert(
      fc.property(limits, fc.integer({ min: 109_000, max: 109_990 }), (chosen, stop) => {
        const account = paperAccount(chosen).hold({ volume: 0.05 });
        const ask = (volume: number) => account.ask({ volume, stopLoss: stop / 100_000 }, costly);
        const advised = Number(/is ([\d.]+) lots\.$/.exec(ask(50)[0]?.message ?? '')?.[1]);
        expect(ask(advised)).toEqual([]);
        expect(ask(Math.round(advised * 100 + 1) / 100)).not.toEqual([]);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('a wider stop', () => {
  function widenTo(stopLoss: number, limits: Partial<Limits>) {
    const { set, look } = paperAccount(limits).hold();
    return checkEntry([set], look().snapshot, { ...entryOf({ stopLoss }), replaces: '1' });
  }

  it('adds no trade, no volume and no spread', () => {
    const full = { max_trades_per_day: 1, max_open_positions: 1, max_lots: 0.5, max_spread_points: 1 };
    expect(widenTo(1.08, full)).toEqual([]);
  });

  it('takes the place of the old one in the worst case, and is told no volume', () => {
    expect(widenTo(1.08, { max_daily_loss_percent: 2 })).toEqual([]);
    expect(widenTo(1.07999, { max_daily_loss_percent: 2 })).toEqual([
      { code: 'daily_loss', message: expect.stringMatching(/2,001.00 USD with costs\.$/) },
    ]);
  });
});
