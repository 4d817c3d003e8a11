import { describe, expect, it } from 'vitest';
import { startAutopilot } from '../../../../tests/support/autopilot';
import { buy, hold } from '../../../../tests/support/decisions';
import type { ModelReply } from '../../../../tests/support/model-server';

type Autopilot = Awaited<ReturnType<typeof startAutopilot>>;

/** Starts the session and leaves its model thinking. The function that it gives lets the model answer "buy". */
async function leaveThinking({ agent, model, session_id, until }: Autopilot) {
  const { promise, resolve } = Promise.withResolvers<ModelReply>();
  model.next(() => promise);
  await agent('start_session', { session_id });
  await until(() => model.requests.length === 1);
  return () => resolve({ json: buy() });
}

describe('an answer does nothing', () => {
  it.each<[string, (auto: Autopilot) => Promise<unknown>, RegExp]>([
    ['a stop', ({ agent, session_id }) => agent('stop_session', { session_id }), /was stopped/],
    ['a halt', ({ agent }) => agent('halt_trading', { reason: 'Enough.' }), /was stopped/],
    ['a change of mode', ({ agent, session_id }) => agent('update_session', { session_id, mode: 'live' }), /changed/],
    ['a restart', ({ restart }) => restart(), /app was closed/],
  ])('after %s', async (_name, interrupt, problem) => {
    const auto = await startAutopilot();
    const answer = await leaveThinking(auto);
    await interrupt(auto);
    answer();
    await auto.until(async () => (await auto.cycles())[0]?.status !== 'thinking');
    expect(await auto.cycles()).toMatchObject([{ status: 'discarded', problem: expect.stringMatching(problem) }]);
    expect((await auto.agent('list_trade_requests', {})).requests).toEqual([]);
  });
});

describe('after a restart', () => {
  it('a session goes on from its wake time, and repeats no order', async () => {
    const { agent, model, start, restart, step, cycles } = await startAutopilot({ session: { mode: 'live' } });
    model.next({ json: buy({}, { wake: hold({ in_minutes: 10 }).wake }) });
    await start();
    await restart();
    await step();
    expect(await cycles()).toMatchObject([{ outcomes: [{ status: 'expired' }] }]);
    await step();
    expect(await cycles()).toHaveLength(2);
    expect((await agent('list_trade_requests', {})).requests).toHaveLength(1);
  });

  it('a cycle that a crash cut short is marked, and not asked again', async () => {
    const { model, start, restart, sql, cycles } = await startAutopilot();
    await start();
    await restart(() => sql("update cycles set status = 'thinking', decision = null"));
    expect(await cycles()).toMatchObject([{ status: 'discarded' }]);
    expect(model.requests).toHaveLength(1);
  });

  it('a background app resumes nothing, and the next ordinary start does', async () => {
    const auto = await startAutopilot();
    auto.model.always({ json: hold({ in_minutes: 5 }) });
    await auto.start();
    await auto.restart(() => Object.assign(auto.surroundings, { background: true }));
    await auto.step();
    expect(await auto.session()).toMatchObject({ state: 'paused', state_reason: expect.stringMatching(/background/) });
    expect(auto.model.requests).toHaveLength(1);
    await auto.restart(() => Object.assign(auto.surroundings, { background: false }));
    await auto.until(() => auto.model.requests.length === 2);
    expect((await auto.session()).state).toBe('running');
  });
});

describe('a session waits by itself', () => {
  it('outside its hours, by the market clock in its zone', async () => {
    const hours = { days: ['tue' as const], from: '11:15', to: '11:25', timezone: 'Europe/Berlin' };
    const { agent, model, session_id, step, session, cycles } = await startAutopilot({ session: { hours } });
    model.always({ json: hold({ in_minutes: 5 }) });
    await agent('start_session', { session_id });
    const states = [];
    for (let bar = 0; bar < 4; bar++) states.push(await step().then(async () => (await session()).state));
    expect(states).toEqual(['time-paused', 'running', 'running', 'time-paused']);
    expect((await cycles()).map(({ market_time }) => market_time.slice(11, 16))).toEqual(['10:15', '10:20']);
  });

  it.each([{ daily_budget_usd: 0.01 }, { max_cycles_per_day: 2 }])('for the next day, past %j', async (budget) => {
    const { model, start, step, session, cycles, clock } = await startAutopilot({ session: budget });
    model.always({ json: hold({ in_minutes: 5 }) });
    await start();
    await step(4);
    expect(await cycles()).toHaveLength(2);
    expect(await session()).toMatchObject({ state: 'time-paused', state_reason: expect.stringMatching(/oday/) });
    clock.sleep(14 * 3_600_000);
    await step();
    expect(await cycles()).toHaveLength(3);
  });

  it('while its account is offline, or its prices are stale', async () => {
    const { model, start, step, session, tap } = await startAutopilot();
    model.always({ json: hold({ in_minutes: 5 }) });
    await start();
    tap.offline = true;
    await step();
    expect(await session()).toMatchObject({ state: 'offline', state_reason: 'The terminal is offline.' });
    Object.assign(tap, { offline: false, quoteAgeMs: 120_000 });
    await step();
    expect(await session()).toMatchObject({ state: 'running', state_reason: expect.stringMatching(/fresh EURUSD/) });
    expect(model.requests).toHaveLength(1);
    tap.quoteAgeMs = 0;
    await step();
    expect(model.requests).toHaveLength(2);
    expect((await session()).state_reason).toBeNull();
  });
});
