import { expect, test } from 'vitest';
import type { Arguments } from '#shared/catalogue';
import type { Request } from './broker/broker';
import { startWithAddOn } from './wizard';

/** The whole app on Funded1, where MES stands at 6000. */
async function start() {
  const sides = await startWithAddOn();
  const { nt, agent, trader, beatUntil } = sides;
  await sides.bind('Funded1', { make_default: true });
  const { session } = await agent('create_external_session', { name: 'Desk', symbol: 'MES', mode: 'live' });
  await agent('start_session', { session_id: session.id });
  const asking = { reasoning: 'A test.', wait_seconds: 0 };
  const request = ({ request_id }: { request_id: string }) => agent('get_trade_request', { request_id });
  /** Lets time pass on both sides, at one price. */
  const until = (holds: () => unknown, bid = 6000) =>
    beatUntil(() => {
      nt.quote('MES', bid);
      return holds();
    });

  return {
    ...sides,
    until,
    request,
    becomes: (asked: { request_id: string }, status: string) =>
      until(async () => (await request(asked)).status === status),
    propose: (order: Partial<Arguments<'execute_trade'>> = {}) =>
      agent('execute_trade', { session_id: session.id, side: 'buy', volume: 2, stop_loss: 5990, ...asking, ...order }),
    ask: (change: Omit<Arguments<'execute_trade_action'>, 'reasoning'>) =>
      agent('execute_trade_action', { ...asking, ...change }),
    approve: ({ request_id }: { request_id: string }) =>
      trader('decide_trade_request', { request_id, decision: 'approve' }),
    trade: async (id: string | null) => (await agent('get_trade', { trade_id: id ?? '' })).trade,
    inbox: async () => JSON.stringify((await agent('list_messages', { limit: 200 })).messages),

    /** Keeps new orders from the broker, and gives a way to let them through. */
    delayOrders() {
      const { conduct } = nt.broker;
      const { carries } = conduct;
      const waiting: (() => void)[] = [];
      conduct.carries = ({ type }: Request, arrive) => void (type === 'submit' ? waiting.push(arrive) : arrive());
      return {
        reached: () => expect.poll(() => waiting.length, { timeout: 10_000 }).toBe(1),
        release() {
          conduct.carries = carries;
          for (const arrive of waiting) arrive();
        },
      };
    },
  };
}

test('a close that is still working stays unknown, whatever has filled, and nothing closes beside it', async () => {
  const { nt, trader, propose, approve, ask, request, becomes, until, trade, delayOrders } = await start();
  const { trade_id } = await approve(await propose());
  const broker = delayOrders();
  const close = await ask({ action: 'close', trade_id: trade_id ?? '' });
  const approving = approve(close);
  await broker.reached();
  await becomes(close, 'unknown');
  await approving;

  let mayFill = 1;
  nt.broker.conduct.fills = () => Math.max(0, mayFill--);
  broker.release();
  await until(async () => (await trade(trade_id)).volume === 1);
  expect((await request(close)).status).toBe('unknown');
  await expect(
    trader('settle_trade_request', { request_id: close.request_id, outcome: 'not_executed' }),
  ).rejects.toThrow('still has this order working');
  const again = await trader('change_trade', { action: 'close', trade_id: trade_id ?? '' });
  expect(again).toMatchObject({ status: 'denied', reasons: [{ code: 'unsettled_order' }] });

  mayFill = 1;
  await becomes(close, 'done');
  expect(nt.book().executions.map(({ position }) => position)).toEqual([2, 1, 0]);
});

test('the broker’s own word settles a late rejection, and an order that was cancelled by hand', async () => {
  const { nt, propose, approve, request, becomes, until, trade, delayOrders, clock, restart } = await start();
  const broker = delayOrders();
  const entry = await propose({ order_type: 'limit', price: 5998 });
  const approving = approve(entry);
  await broker.reached();
  await becomes(entry, 'unknown');
  await approving;
  await restart(() => {
    nt.broker.conduct.rejects = () => 'The account is locked.';
    broker.release();
  });
  await becomes(entry, 'failed');
  expect((await request(entry)).reasons).toEqual([{ code: 'broker_refused', message: 'The account is locked.' }]);

  nt.broker.conduct.rejects = () => null;
  const { trade_id } = await approve(await propose({ order_type: 'limit', price: 5997 }));
  const cancelledAt = clock.now();
  nt.broker.cancelByHand(nt.book().working()[0] as never);
  await until(async () => (await trade(trade_id)).status === 'cancelled');
  expect(clock.now() - cancelledAt).toBeLessThan(60_000);
});

test('the card says what the add-on will do, and Messages says what it did', async () => {
  const { nt, agent, trader, propose, approve, ask, until, trade, inbox } = await start();
  const cards = async () => JSON.stringify(await trader('list_cards', {}));
  nt.broker.conduct.rejects = ({ kind }) => (kind === 'StopMarket' ? 'No stops today.' : null);
  const entry = await propose();
  expect(await cards()).toContain('closes at the market if the stop is rejected');
  const { trade_id } = await approve(entry);
  await until(async () => (await trade(trade_id)).status === 'closed');
  expect(await trade(trade_id)).toMatchObject({ close_reason: 'protection' });
  expect(await inbox()).toMatch(/Funded1: The stop of MES 03-26 was rejected again.*No stops today/);
  expect(await inbox()).toContain('Closed as a protection');

  nt.broker.conduct.rejects = () => null;
  nt.broker.placeByHand('MES', { action: 'Buy', quantity: 2 });
  nt.broker.placeByHand('MES', { action: 'Sell', quantity: 2, kind: 'StopMarket', stop: 5980 });
  const positions = async () => (await agent('list_positions', {})).positions;
  await until(async () => (await positions())[0]?.stop_loss === 5980);
  const tighter = await ask({ action: 'modify', trade_id: (await positions())[0]?.trade_id, stop_loss: 5985 });
  expect(await cards()).toContain('stops or targets that were placed elsewhere');
  expect(await approve(tighter)).toMatchObject({ status: 'done' });
  expect(nt.book().working()).toMatchObject([{ stop: 5985, quantity: 2 }]);
});

test('a trade is held overnight, reversed, and flattened beside the trader’s own orders', async () => {
  const { nt, agent, trader, propose, approve, ask, until, trade, restart, untilDialled } = await start();
  const held = () => nt.book().position('MES').signed;
  const stops = () =>
    nt
      .book()
      .working()
      .flatMap(({ stop, quantity, filled }) => (stop ? `${quantity - filled} at ${stop}` : []));
  const { trade_id } = await approve(await propose({ volume: 3, take_profit: 6020 }));
  const its = { trade_id: trade_id ?? '' };
  await until(() => stops().length === 1);
  await nt.quit();
  nt.broker.endSession();
  await restart(() => {});
  await nt.launch();
  await untilDialled();
  let beats = 0;
  await until(() => ++beats > 8);
  expect(await trade(trade_id)).toMatchObject({ status: 'open', volume: 3, stop_loss: 5990 });
  expect(await approve(await ask({ action: 'partial_close', ...its, volume: 1 }))).toMatchObject({ status: 'done' });
  expect([held(), stops()]).toEqual([2, ['2 at 5990']]);

  expect(await approve(await ask({ action: 'reverse', ...its, stop_loss: 6010 }))).toMatchObject({ status: 'done' });
  await until(() => stops().length === 1);
  expect([held(), stops()]).toEqual([-2, ['2 at 6010']]);

  nt.broker.placeByHand('MES', { action: 'Sell', quantity: 1 });
  nt.broker.placeByHand('MES', { action: 'Buy', quantity: 1, kind: 'StopMarket', stop: 6015 });
  nt.broker.placeByHand('MES', { action: 'Sell', quantity: 1, kind: 'Limit', limit: 6008 });
  const short = async () => (await agent('list_positions', {})).positions[0];
  await until(async () => (await short())?.stop_loss === 6015);
  const nearer = await ask({ action: 'modify', trade_id: (await short())?.trade_id, stop_loss: 6012 });
  expect(await approve(nearer)).toMatchObject({ status: 'done' });
  expect(stops()).toEqual(['2 at 6010', '1 at 6010']);
  await trader('halt_and_flatten', { close_positions: true });
  await until(() => held() === 0 && nt.book().working().length === 0);
  expect(nt.book().executions.map(({ position }) => position)).toEqual([3, 2, 0, -2, -3, 0]);
});

test('Flatten is not done while the rest of an entry at the market can still fill, and closes what it fills', async () => {
  const { nt, trader, propose, approve, becomes, until, trade, request, inbox } = await start();
  const { conduct } = nt.broker;
  const isEntry = (key: number) => nt.book().orders[0]?.key === key;
  let mayFill = 1;
  conduct.fills = ({ key, quantity }) => (isEntry(key) ? Math.max(0, mayFill--) : quantity);
  conduct.carries = (asked, arrive) => void ((asked.type === 'cancel' && isEntry(asked.key)) || arrive());
  const entry = await propose();
  const approving = approve(entry);
  await becomes(entry, 'done');
  await approving;
  const trade_id = (await request(entry)).trade_id as string;

  await trader('halt_and_flatten', { close_positions: true, trade_ids: [trade_id] });
  await until(async () => (await trade(trade_id)).status === 'closed');
  expect(await inbox()).not.toContain('Flatten is done');
  mayFill = 1;
  await until(async () => (await inbox()).includes('Flatten is done'));
  expect(nt.book().executions.map(({ position }) => position)).toEqual([1, 0, 1, 0]);
});
