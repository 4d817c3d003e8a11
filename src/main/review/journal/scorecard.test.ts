import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startDesk } from '../../../../tests/support/desk';
import { realFile, TEST_DATA } from '../../../../tests/support/files';
import { type Rig, startRig } from '../../../../tests/support/rig';

const reject = ({ trader }: Pick<Rig, 'trader'>, { request_id }: { request_id: string }) =>
  trader('decide_trade_request', { request_id, decision: 'reject' });

test('vetoes, expiries and limits are each credited with what the entry would have done', async () => {
  const desk = await startDesk({ bars: [1.103, 1.094, 1.094] });
  await reject(desk, await desk.propose());
  await desk.propose({ take_profit: 1.102 });
  await desk.clock.advance(121_000);
  for (const _retry of [1, 2]) await desk.propose({ volume: 3 });
  await desk.propose({ stop_loss: 1.2 });
  await reject(desk, await desk.propose({ order_type: 'limit', price: 1.09, stop_loss: 1.085 }));
  expect((await desk.agent('get_approval_scorecard', {})).rejected).toMatchObject({ still_followed: 2, saved: 0 });

  await desk.step();
  await desk.restart();
  await desk.step();
  await desk.trader('stop_replay', {});
  const scorecard = await desk.agent('get_approval_scorecard', {});
  expect(scorecard).toMatchObject({
    simulated: true,
    rejected: { entries: 2, still_followed: 0, would_have_lost: 1, saved: 507 },
    expired: { entries: 1, would_have_won: 1, saved: -183 },
    denied: { entries: 1, saved: 1521 },
    denied_by_reason: [{ code: 'risk_per_trade', saved: 1521 }],
  });
  expect(scorecard.recent.map(({ ending }) => ending)).toEqual([
    'never_filled',
    'stop_loss',
    'take_profit',
    'stop_loss',
  ]);
  expect(desk.sql('select * from trades')).toEqual([]);
});

test('a card that a restart expired is followed too', async () => {
  const desk = await startDesk({ bars: [1.094, 1.094] });
  await desk.propose();
  await desk.restart();
  await desk.step();
  await desk.restart();
  expect((await desk.agent('get_approval_scorecard', {})).expired).toMatchObject({ entries: 1, saved: 507 });
});

test('the wait before approving costs what the price moved meanwhile', async () => {
  const desk = await startDesk({ bars: [1.1003, 1.1003] });
  const [buy, sell] = [await desk.propose(), await desk.propose({ side: 'sell', volume: 0.5, stop_loss: 1.105 })];
  await desk.step();
  for (const proposal of [buy, sell]) {
    desk.clock.sleep(10_000);
    await desk.approve(proposal);
  }
  expect((await desk.agent('get_approval_scorecard', {})).delay).toEqual({
    approvals: 2,
    median_seconds: 15,
    cost: 15,
  });
});

test('confidence is said to predict only when the results bear it out', async () => {
  const desk = await startDesk({ bars: [1.103, 1.103] });
  for (let index = 0; index < 30; index++) {
    const volume = (index + 10) / 100;
    const sure = { confidence: 0.8, take_profit: 1.102 };
    const unsure = { confidence: 0.55, side: 'sell', stop_loss: 1.102 } as const;
    await reject(desk, await desk.propose({ volume, ...(index % 2 ? sure : unsure) }));
  }
  expect((await desk.agent('get_approval_scorecard', {})).confidence.verdict).toBe('too_few');
  await desk.step();
  expect((await desk.agent('get_approval_scorecard', {})).confidence).toMatchObject({
    verdict: 'predicts',
    bands: [
      { band: '50 to 59%', entries: 15, won_percent: 0, average_r: -1 },
      { band: '80% or more', entries: 15, won_percent: 100 },
    ],
  });
});

test.skipIf(!TEST_DATA)('on real history, each vetoed entry ends as a plain walk through the file says', async () => {
  const path = realFile('mt5/XAUUSD_M5.csv');
  const rig = await startRig();
  const { agent, trader } = rig;
  const { from } = await trader('import_history', { path, symbol: 'XAUUSD', timezone: 'UTC' });
  const bars = readFileSync(path, 'utf8')
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(/[\t,]/).slice(2).map(Number))
    .map(([open = 0, high = 0, low = 0, close = 0, , , points = 0]) => ({ open, high, low, close, points }));
  await trader('start_replay', { from, paused: true });
  const { session } = await agent('create_external_session', { name: 'Gold', symbol: 'XAUUSD', mode: 'live' });
  await agent('start_session', { session_id: session.id });

  const expected: { ending: string; would_have_made: number }[] = [];
  for (let now = 0; now < 120; now += 10) {
    const { bid, ask } = await agent('get_quote', { symbol: 'XAUUSD' });
    expect(bid).toBe(bars[now]?.close);
    const [stop_loss = 0, take_profit = 0] = [bid - 3, bid + 3].map((level) => Number(level.toFixed(2)));
    const order = { side: 'buy', volume: 0.1, stop_loss, take_profit, reasoning: 'A test.', wait_seconds: 0 } as const;
    await reject(rig, await agent('execute_trade', { session_id: session.id, ...order }));

    const last = bars.slice(now + 1).find(({ high, low }) => low <= stop_loss || high >= take_profit);
    if (!last) throw new Error('The file ends first');
    const stopped = last.low <= stop_loss && last.open < take_profit;
    const exit = stopped ? Math.min(stop_loss, last.open) : Math.max(take_profit, last.open);
    expected.unshift({
      ending: stopped ? 'stop_loss' : 'take_profit',
      would_have_made: Math.round((exit - ask) * 1000 - 70) / 100,
    });
    await trader('step_replay', { bars: 10 });
  }
  await trader('step_replay', { bars: 100 });

  const { recent, rejected } = await agent('get_approval_scorecard', {});
  expect(new Set(expected.map(({ ending }) => ending)).size).toBe(2);
  expect(recent).toMatchObject(expected);
  expect(rejected.saved).toBeCloseTo(-expected.reduce((total, { would_have_made }) => total + would_have_made, 0), 2);
});
