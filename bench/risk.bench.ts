import type { Limits } from '#shared/limits';
import { PRESETS } from '#shared/risk-presets';
import { calendarWeek } from '../tests/support/calendar';
import { tempFolder } from '../tests/support/files';
import { serve, smallEntry } from '../tests/support/processes';
import { type Figure, percentile, sample, timeMs } from './measure';

const POSITIONS = 200;

/** Loose enough to let the positions open. */
const EVERY_LIMIT: Partial<Limits> = {
  require_stop_loss: true,
  max_risk_per_trade_percent: 1,
  max_lots: 5,
  min_reward_to_risk: 1,
  max_spread_points: 100,
  allowed_symbols: ['EURUSD'],
  max_daily_loss_percent: 3,
  max_weekly_loss_percent: 6,
  max_overall_loss_percent: 10,
  max_loss_streak: 5,
  daily_profit_target_percent: 5,
  weekly_profit_target_percent: 10,
  profit_floor_trigger_percent: 2,
  max_trades_per_day: 500,
  max_open_positions: 500,
  max_open_per_symbol: 500,
  max_lots_per_symbol: 20,
  max_currency_exposure_percent: 2000,
  news_blackout_impact: 'high',
};

/** `preview_trade` reads the broker and judges an entry with the code that runs when the entry is sent. */
export default async function measure(): Promise<Figure[]> {
  const folder = tempFolder();
  const { call, stop } = await serve(folder.file('app.db'));
  try {
    await call('import_calendar', { content: calendarWeek(Date.now()) });
    await call('update_risk_settings', EVERY_LIMIT);
    await call('update_risk_settings', { account_id: 'practice', ...EVERY_LIMIT, ...PRESETS.ftmo_1_step.limits });
    const { session_id, side, stop_loss, take_profit } = await smallEntry(call);
    const order = { symbol: 'EURUSD', side, stop_loss, take_profit };
    await sample(POSITIONS, 0, () =>
      call('place_order', { ...order, volume: 0.01, idempotency_key: crypto.randomUUID() }),
    );
    const { open_positions: open } = await call('get_risk_status', {});
    if (open !== POSITIONS) throw new Error(`${open} positions are open, and not ${POSITIONS}`);

    async function figure(name: string, volume: number, denied: boolean): Promise<Figure> {
      async function check(): Promise<void> {
        const { reasons } = await call('preview_trade', { ...order, session_id, volume });
        const asMeant = denied ? reasons.some(({ code }) => code === 'daily_loss') : reasons.length === 0;
        if (!asMeant) throw new Error(`${name}: the check answered ${JSON.stringify(reasons)}`);
      }
      const times = await sample(1000, 200, async () => ({
        check: await timeMs(check),
        trivial: await timeMs(() => call('get_halt', {})),
      }));
      const [checks, trivial] = [times.map((one) => one.check), times.map((one) => one.trivial)];
      return {
        name,
        value: percentile(checks, 50) - percentile(trivial, 50),
        unit: 'ms',
        atMost: 2,
        detail:
          `whole call: median ${percentile(checks, 50).toFixed(1)} ms, p95 ${percentile(checks, 95).toFixed(1)} ms; ` +
          `trivial call: median ${percentile(trivial, 50).toFixed(1)} ms`,
      };
    }

    return [
      await figure(`Live check with ${POSITIONS} positions, passing, median`, 1, false),
      await figure('The same, denied, with the largest volume, median', 50, true),
    ];
  } finally {
    await stop();
    folder.remove();
  }
}
