import type { Position } from '#engine/holdings';
import { newEntry } from '#engine/risk/entry';
import { createRiskKeeper } from '#engine/risk/keeper';
import { exposureOf } from '#engine/risk/snapshot';
import { type Limits, NO_LIMITS } from '#shared/limits';
import { PRESETS } from '#shared/risk-presets';
import { EURUSD } from '../tests/support/risk';
import { type Figure, percentile, sample, timeMs } from './measure';

const POSITIONS = 200;
const TIME = Date.parse('2025-03-04T10:00:00Z');

const EVERY_LIMIT: Limits = {
  ...NO_LIMITS,
  ...PRESETS.ftmo_1_step.limits,
  require_stop_loss: true,
  max_risk_per_trade_percent: 1,
  max_lots: 5,
  min_reward_to_risk: 1,
  max_spread_points: 30,
  allowed_symbols: ['EURUSD'],
  max_weekly_loss_percent: 6,
  max_loss_streak: 5,
  daily_profit_target_percent: 5,
  weekly_profit_target_percent: 10,
  profit_floor_trigger_percent: 2,
  max_trades_per_day: 500,
  max_open_positions: 500,
  max_open_per_symbol: 500,
  max_lots_per_symbol: 20,
  max_currency_exposure_percent: 2000,
};

export default async function measure(): Promise<Figure[]> {
  const contract = { ...EURUSD, commissionPerLot: 3.5, swapLong: -0.00007 };
  const held = {
    tag: null,
    symbol: 'EURUSD',
    side: 'buy',
    volume: 0.01,
    price: 1.1,
    stopLoss: 1.095,
    takeProfit: 1.12,
    time: TIME,
  } as const;
  const positions = Array.from(
    { length: POSITIONS },
    (_, index): Position => ({ ...held, ticket: String(index), currentPrice: 1.1, profit: 0, swap: 0 }),
  );
  const keeper = createRiskKeeper([EVERY_LIMIT, EVERY_LIMIT]);
  for (const position of positions) keeper.book({ ...position, kind: 'in', commission: 0 });

  async function figure(name: string, volume: number, denied: boolean): Promise<Figure> {
    const entry = newEntry(
      contract,
      { ...held, volume, type: 'market', price: null, expiresAt: null },
      { bid: 1.0999, ask: 1.1, time: TIME },
    );
    function check(): void {
      const exposures = positions.map((position) => exposureOf(contract, position, TIME));
      const look = keeper.look({ time: TIME, currency: 'USD', balance: 10_000_000, equity: 10_000_000, exposures });
      if (keeper.check(look, entry).length > 0 !== denied) throw new Error(`${name}: the check gave the other verdict`);
    }
    const times = await sample(2000, 200, () => timeMs(check));
    return {
      name,
      value: percentile(times, 95),
      unit: 'ms',
      atMost: 2,
      detail: `median ${percentile(times, 50).toFixed(2)} ms`,
    };
  }

  return [
    await figure(`Full check with ${POSITIONS} positions, passing, p95`, 1, false),
    await figure('The same, denied, with the largest volume, p95', 50, true),
  ];
}
