import { expect, it, onTestFinished } from 'vitest';
import { systemClock } from '../../src/main/platform/runtime/clock';
import { tempFolder } from '../support/files';
import { addMt5Account } from '../support/mt5';
import { serve } from '../support/processes';

it('finds an order that filled while the app was killed in the middle of sending it, and does not send it again', async () => {
  const folder = tempFolder();
  let app = await serve(folder.file('app.db'));
  onTestFinished(() => app.stop().then(folder.remove));
  await app.call('update_settings', { toasts: false });
  const { accountId: account_id, terminal } = await addMt5Account({ folder, clock: systemClock, trader: app.call });
  const { session } = await app.call('create_external_session', {
    name: 'S',
    symbol: 'EURUSD',
    mode: 'live',
    account_id,
  });
  await app.call('start_session', { session_id: session.id });
  const order = {
    session_id: session.id,
    side: 'buy',
    volume: 0.5,
    stop_loss: 1.095,
    reasoning: 'A test.',
    idempotency_key: 'once',
    wait_seconds: 0,
  } as const;
  const { request_id } = await app.call('execute_trade', order);

  const send = terminal.holdNext('order_send', { executed: true });
  const approval = app.call('decide_trade_request', { request_id, decision: 'approve' }).catch(() => 'killed');
  await send.reached;
  await app.stop('SIGKILL');
  send.release();
  expect(await approval).toBe('killed');

  app = await serve(folder.file('app.db'));
  await expect
    .poll(() => app.call('execute_trade', order), { timeout: 30_000 })
    .toMatchObject({ request_id, status: 'done', reconciled: true });
  expect((await app.call('list_positions', { account_id })).positions).toMatchObject([
    { request_id, volume: 0.5, stop_loss: 1.095 },
  ]);
  expect(terminal.sent()).toHaveLength(1);
});
