import type { Arguments } from '#shared/catalogue';
import { addMt5Account, type Mt5Options } from '../support/mt5';
import { startRig } from '../support/rig';

/** The whole app with a stand-in account as its default. The standard order is one lot that risks 500 USD. */
export async function startMt5Desk(options: Mt5Options = {}) {
  const rig = await startRig();
  const mt5 = await addMt5Account(rig, { name: 'Broker', make_default: true, ...options });
  return {
    ...rig,
    ...mt5,
    buy: (order: Partial<Arguments<'place_order'>> = {}) =>
      rig.trader('place_order', {
        symbol: 'EURUSD',
        side: 'buy',
        ...(order.risk_percent === undefined && { volume: 1 }),
        stop_loss: 1.0951,
        ...order,
      }),
    positions: async () => (await rig.agent('list_positions', {})).positions,
    trade: async (id: string | null) => (await rig.agent('get_trade', { trade_id: id ?? '' })).trade,
    messages: async () => (await rig.agent('list_messages', { limit: 200 })).messages,
  };
}
