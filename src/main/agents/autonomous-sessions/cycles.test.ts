import { describe, expect, it } from 'vitest';
import { startAutopilot } from '../../../../tests/support/autopilot';
import { buy, hold, manage, NO_WAKE } from '../../../../tests/support/decisions';

describe('a cycle', () => {
  it('sizes the model’s order, records what it read, and is woken by the fill', async () => {
    const { agent, model, start, step, cycles } = await startAutopilot({
      session: { playbook_ids: ['trend-pullback'], instructions: 'Trade the London morning.' },
    });
    model.next({ json: buy({}, { playbook_id: 'trend-pullback' }) });
    const first = await start();
    expect(first).toMatchObject({
      action: 'open',
      feed: 'replay',
      cost_usd: 0.006,
      playbook: { id: 'trend-pullback', revision: 1 },
      saw: { bid: 1.1 },
      outcomes: [{ status: 'done' }],
    });
    const trade_id = first.outcomes[0]?.trade_id as string;
    expect((await agent('get_trade', { trade_id })).trade).toMatchObject({ mode: 'virtual', volume: 0.98 });

    const { cycle, transcript } = await agent('get_cycle', { cycle_id: first.id, include_transcript: true });
    expect(cycle.revisions.map(({ kind }) => kind)).toEqual(['session', 'data_package', 'playbook']);
    expect(transcript).toMatch(/London morning.*It is 2025-03-04T10:05:00Z.*The pullback held/s);

    model.next({ json: manage({ trade_id, action: 'close' }, { trade_id: 'trd_other', action: 'close' }) });
    await step(3);
    expect((await cycles()).slice(1)).toMatchObject([
      { woken_by: 'An order filled.', outcomes: [{ status: 'done' }, { request_id: null, summary: 'No order' }] },
      { woken_by: 'A trade closed.' },
    ]);
    expect(model.requests[1]?.text).toContain('The pullback held.');
  });

  it('wakes at the bar, level or time asked for, on the market clock, and sees closed bars only', async () => {
    const bars = [1.1, 1.1, [1.1, 1.1005, 1.1, 1.1], [1.1, 1.1012, 1.1, 1.1], 1.1, 1.1, 1.1];
    const { model, start, step, cycles } = await startAutopilot({ bars: bars as number[] });
    const wishes = [{ at_bar_close: 'M15' as const }, { price_above: 1.101 }, { in_minutes: 10 }];
    model.next(...wishes.map((wish) => ({ json: hold(wish) })));
    await start();
    await step(7);
    expect((await cycles()).map(({ market_time, woken_by }) => `${market_time.slice(11, 16)} ${woken_by}`)).toEqual([
      '10:05 The session started.',
      '10:15 The M15 bar closed.',
      '10:25 The price rose to 1.101.',
      '10:35 The time came to look again.',
    ]);
    const atLevel = model.requests[2]?.text;
    expect(atLevel).toContain('["2025-03-04T10:00:00Z"');
    expect(atLevel).not.toContain('1.1012');
  });

  it('does not hold a replay up for a card, opens no second one, and reads the trader’s note', async () => {
    const { trader, model, start, step, cycles } = await startAutopilot({ session: { mode: 'live' } });
    model.always({ json: buy({}, { wake: { ...NO_WAKE, in_minutes: 5 } }) });
    const request_id = (await start()).outcomes[0]?.request_id as string;
    await step();
    expect((await cycles())[1]?.outcomes).toMatchObject([{ reasons: [expect.stringContaining('still waits')] }]);
    await trader('decide_trade_request', { request_id, decision: 'reject', note: 'Not before the CPI.' });
    await step();
    expect(model.requests[2]?.text).toContain('Not before the CPI.');
    expect((await cycles())[0]?.outcomes).toMatchObject([{ status: 'rejected' }]);
  });

  it('marks an idea executed at its fill and closed with its trade, and trades it once', async () => {
    const { agent, model, start, step, session_id, cycles } = await startAutopilot({ bars: [1.1, 1.09, 1.09] });
    const plan = { name: 'Dip', symbol: 'EURUSD', thesis: 'Buyers defend 1.10.' };
    const idea_id = (await agent('create_trade_idea', plan)).trade_idea.id;
    const status = async () => (await agent('get_trade_idea', { trade_idea_id: idea_id })).trade_idea.status;
    await agent('update_session', { session_id, idea_ids: [idea_id] });
    model.next({ json: buy({}, { idea_id }) }, { json: buy({}, { idea_id }) });
    await start();
    expect(model.requests[0]?.text).toContain(plan.thesis);
    expect(await status()).toBe('executed');
    await step(2);
    expect((await cycles())[1]?.outcomes).toMatchObject([{ request_id: null }]);
    expect(await status()).toBe('closed');
  });

  it('never runs for an external session', async () => {
    const { agent, model, step } = await startAutopilot();
    const session_id = (await agent('create_external_session', { name: 'Mine', symbol: 'EURUSD' })).session.id;
    await agent('start_session', { session_id });
    await step(2);
    expect(model.requests).toEqual([]);
    expect((await agent('list_cycles', { session_id })).notes).toEqual([expect.stringContaining('external')]);
  });
});

describe('a failing model', () => {
  it('is retried, and then its fallback answers', async () => {
    const { agent, trader, model, start, session_id } = await startAutopilot();
    const { provider } = await trader('save_provider', model.provider('anthropic'));
    await agent('update_session', { session_id, fallback_provider_id: provider.id });
    model.next({ status: 429, retryAfter: 0 }, { text: 'Hold, I think.' }, { text: 'Hold, I said.' });
    const { cycle } = await agent('get_cycle', { cycle_id: (await start()).id });
    expect(cycle.attempts.map(({ failure }) => failure)).toEqual(['rate_limited', 'malformed', 'malformed', null]);
    expect(model.requests.map(({ kind }) => kind)).toEqual(['compatible', 'compatible', 'compatible', 'anthropic']);
    expect(cycle).toMatchObject({ action: 'hold', cost_usd: expect.closeTo(0.018) });
  });

  it('is given time after a fault, and then pauses the session with the cause', async () => {
    const { agent, model, clock, session_id, session, until, cycles } = await startAutopilot();
    model.always({ status: 503 });
    await agent('start_session', { session_id });
    for (const [index, pauseMs] of [2000, 4000].entries()) {
      await until(async () => (await agent('get_provider_health', {})).health[0]?.calls === index + 1);
      await clock.advance(pauseMs - 1);
      expect(model.requests).toHaveLength(index + 1);
      await clock.advance(1);
    }
    await until(async () => (await session()).state === 'paused');
    expect((await session()).state_reason).toMatch(/^Test compatible has a fault on its side/);
    expect(await cycles()).toMatchObject([{ status: 'failed' }]);
    expect((await agent('list_messages', {})).messages[0]?.title).toBe('The session “Auto” is paused');
  });

  it.each(['anthropic', 'openai', 'google', 'xai'] as const)('can be replaced by %s, which decides', async (kind) => {
    const { trader, model, start } = await startAutopilot();
    const { provider } = await trader('save_provider', model.provider(kind));
    await trader('set_feature_provider', { feature: 'sessions', provider_id: null, fallback_provider_id: provider.id });
    model.next({ text: 'No.', ending: 'refusal' }, { json: buy() });
    expect((await start()).outcomes).toMatchObject([{ status: 'done' }]);
    expect(model.requests[1]?.kind).toBe(kind);
  });
});
