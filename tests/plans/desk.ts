import type { Arguments } from '#shared/catalogue';
import { startDesk } from '../support/desk';
import type { ScriptedBar } from '../support/files';

export const HOLDERS = ['the broker', 'the app'] as const;

/** A buy stop 20 pips above the desk's bid, or else a sell stop 20 pips below it. Each risks 307 USD. */
export const BREAKOUT = {
  order_type: 'stop',
  price: 1.102,
  stop_loss: 1.099,
  alternatives: [{ side: 'sell', order_type: 'stop', price: 1.098, stop_loss: 1.101 }],
} satisfies Partial<Arguments<'execute_trade'>>;

/** For the standard entry, whose R is 50 pips: at 1.1051, 1.1101 and 1.1151. */
export const LADDER = [
  { at_r: 1, percent: 30 },
  { at_r: 2, percent: 30 },
  { at_r: 3, percent: 40 },
];

/** The standard desk. `holder` is who keeps alternatives, targets and cancel prices. */
export async function startPlanDesk(
  bars: ScriptedBar[],
  { holder = 'the broker' as (typeof HOLDERS)[number], netting = false } = {},
) {
  const desk = await startDesk({ bars });
  desk.tap.holdsPlans = holder === 'the broker';
  await desk.trader('update_settings', { practice_netting: netting });
  return {
    ...desk,
    /** What the broker itself shows. */
    async book() {
      const { positions, orders } = await desk.tap.broker.reader.state();
      const brief = ({ side, volume }: { side: string; volume: number }) => `${side} ${volume}`;
      return { positions: positions.map(brief), orders: orders.map(brief) };
    },
    plan: async (trade_id: string) => (await desk.agent('get_trade', { trade_id })).trade.plan,
    /** Oldest first. */
    trades: async () => (await desk.agent('list_recent_trades', {})).trades.toReversed(),
    act: async (change: Parameters<typeof desk.ask>[0]) => desk.approve(await desk.ask(change)),
  };
}
