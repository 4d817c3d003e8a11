import { snapPrice } from '#engine/steps';
import type { Input } from '#shared/catalogue';
import type { DemoTrade } from '#shared/catalogue/demo-trade';
import type { RequestView } from '#shared/catalogue/execution';
import { messageOf } from '#shared/errors';
import type { Feed } from '../../markets/brokers/broker';

/** Far enough that no level is reached during the test. */
const DISTANCE_SHARE = 0.003;

type Entry = Pick<Input<'place_order'>, 'order_type' | 'volume' | 'price' | 'stop_loss' | 'take_profit'>;

export interface Hands {
  feed: Feed;
  enter(order: Entry): Promise<RequestView>;
  change(change: Input<'change_trade'>): Promise<RequestView>;
  report(step: DemoTrade['steps'][number]): void;
}

function describe({ status, summary, legs, reasons }: RequestView): string {
  const fill = legs[0]?.fill_price;
  return [`${summary}: ${status}${fill ? ` at ${fill}` : ''}.`, ...reasons.map(({ message }) => message)].join(' ');
}

/** Every trade action, once. Whatever it opened is closed even when a step in between fails. */
export async function runDemoSteps({ symbol, volume }: DemoTrade, { feed, enter, change, report }: Hands) {
  async function step(name: string, send: () => Promise<RequestView>): Promise<string | null> {
    try {
      const request = await send();
      report({ name, ok: request.status === 'done', detail: describe(request) });
      return request.status === 'done' ? request.trade_id : null;
    } catch (error) {
      report({ name, ok: false, detail: messageOf(error) });
      return null;
    }
  }

  const contract = await feed.contract(symbol);
  const { bid, ask } = await feed.quote(symbol);
  const distance = Math.max(bid * DISTANCE_SHARE, 4 * (contract.minStopDistance + ask - bid));
  const away = (distances: number) => snapPrice(bid + distances * distance, contract);

  const levels = { stop_loss: away(-1), take_profit: away(3) };
  const trade_id = await step('Open', () => enter({ order_type: 'market', volume: 2 * volume, ...levels }));
  if (trade_id === null) return;
  await step('Modify', () => change({ action: 'modify', trade_id, stop_loss: away(-0.75) }));
  await step('Partial close', () => change({ action: 'partial_close', trade_id, volume }));
  if ((await step('Close', () => change({ action: 'close', trade_id }))) === null) return;

  const limit = { price: away(-2), stop_loss: away(-3), take_profit: away(1) };
  const orderId = await step('Place', () => enter({ order_type: 'limit', volume, ...limit }));
  if (orderId !== null) await step('Cancel', () => change({ action: 'cancel', trade_id: orderId }));
}
