import { expect, test } from 'vitest';
import { startAutopilot } from '../../../../tests/support/autopilot';
import { buy, hold, manage, NO_WAKE } from '../../../../tests/support/decisions';

const SOON = { wake: { ...NO_WAKE, in_minutes: 5 } };

const tradesIn = (text = '') => [...text.matchAll(/^\{"trade_id".*$/gm)].map(([row]) => JSON.parse(row));

test('a model places a plan, sees its progress, changes its rules and reverses it', async () => {
  const auto = await startAutopilot({ bars: [1.1, 1.102, 1.1045, 1.1045, 1.1045, 1.1045] });
  const { model, step, agent } = auto;
  const seen = () => tradesIn(model.requests.at(-1)?.text);
  const other = { side: 'sell', order_type: 'stop', price: 1.098, stop_loss: 1.101 } as const;
  const plan = buy(
    {
      ...{ order_type: 'stop', price: 1.101, stop_loss: 1.098 },
      alternatives: [{ ...other, limit_price: null, take_profit: null }],
      targets: [{ at: 1, unit: 'r', percent: 50 }],
      rules: [
        { name: 'break_even_at_r', value: 1 },
        { name: 'close_after_minutes', value: 60 },
      ],
    },
    SOON,
  );
  model.next({ json: plan });
  model.always({ json: hold({ in_minutes: 5 }) });
  expect((await auto.start()).outcomes).toMatchObject([{ status: 'done' }]);
  await step();
  const [short, long] = seen();
  expect(long).toMatchObject({ status: 'pending', alternatives: [short.trade_id], close_after_minutes: 60 });
  await step();
  expect(seen()).toMatchObject([
    { one_r: 0.003, targets: [{ price: 1.104, status: 'waiting' }], break_even: { status: 'waiting' } },
  ]);

  const { trade_id } = long;
  const rules = [{ name: 'trail_distance_r', value: 0.5 } as const];
  model.next({ json: { ...manage({ trade_id, action: 'set_exits', rules }), ...SOON } });
  await step();
  expect(seen()).toMatchObject([
    { targets: [{ status: 'done' }], break_even: { status: 'done' }, ends_at: '2025-03-04T11:14:59Z' },
  ]);
  model.next({ json: buy({ side: 'sell', stop_loss: 1.11 }, { replaces: [trade_id] }) });
  await step();
  expect(seen()).toMatchObject([{ stop_loss: 1.103, trail: { distance_r: 0.5 } }]);
  expect(seen()[0]).not.toHaveProperty('ends_at');
  expect((await agent('list_active_trades', {})).trades).toMatchObject([{ side: 'sell', status: 'open' }]);
});

test('on a netting account the model is told so, and is woken when its order fills into the position', async () => {
  const auto = await startAutopilot({ bars: [1.1, 1.1, 1.1, 1.102, 1.102] });
  await auto.trader('update_settings', { practice_netting: true });
  auto.model.next({ json: buy({ stop_loss: 1.09 }) }, { json: buy({ order_type: 'stop', price: 1.101 }) });
  await auto.start();
  await auto.step(4);
  expect(auto.model.requests[0]?.text).toContain('The account keeps one position.');
  expect((await auto.cycles()).at(-1)).toMatchObject({
    market_time: '2025-03-04T10:25:00Z',
    woken_by: 'An order filled.',
  });
  expect(tradesIn(auto.model.requests.at(-1)?.text)).toMatchObject([{ status: 'open', stop_loss: 1.0951 }]);
});
