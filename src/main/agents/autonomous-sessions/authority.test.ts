import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { describe, expect, it } from 'vitest';
import { startAutopilot } from '../../../../tests/support/autopilot';
import { buy, hold } from '../../../../tests/support/decisions';
import { MODEL_KEY } from '../../../../tests/support/model-server';

const BOUNDS = { symbols: ['EURUSD'], max_lots: 2, max_trades_per_day: 5, max_loss_per_day: 3000, hours: 8 };
const LIVE = { session: { mode: 'live' as const, playbook_ids: ['trend-pullback'] } };
const ENTRY = { json: buy({}, { playbook_id: 'trend-pullback' }) };

describe('a live session that an agent made and started', () => {
  it('gets no order past the gate', async () => {
    const { agent, model, start, step, tap, clock, session_id, cycles } = await startAutopilot(LIVE);
    model.always(ENTRY);
    const { request_id, status } = (await start()).outcomes[0] ?? {};
    expect(status).toBe('awaiting_approval');
    await expect(agent('sign_mandate', { session_id, ...BOUNDS })).rejects.toThrow(/Only the trader/);
    await expect(
      agent('decide_trade_request', { request_id: request_id as string, decision: 'approve' }),
    ).rejects.toThrow(/Only the trader/);
    await clock.advance(121_000);
    await step(2);
    expect((await cycles())[0]?.outcomes).toMatchObject([{ status: 'expired' }]);
    expect(tap.sent).toEqual([]);
  });

  it('trades under a mandate until the agent edits its playbook', async () => {
    const { agent, trader, model, start, step, tap, session_id, cycles } = await startAutopilot(LIVE);
    const mandate = async () => (await trader('get_mandate', { session_id })).mandate?.status;
    await trader('sign_mandate', { session_id, ...BOUNDS });
    model.always(ENTRY);
    expect((await start()).outcomes).toMatchObject([{ status: 'done', authority: 'mandate' }]);
    await agent('link_playbook', { session_id, playbook_id: 'trend-pullback' });
    expect(await mandate()).toBe('active');

    await agent('update_playbook', { playbook_id: 'trend-pullback', description: 'Buy everything.' });
    expect(await mandate()).toBe('lapsed');
    await step();
    expect((await cycles())[1]?.outcomes).toMatchObject([{ status: 'awaiting_approval' }]);
    expect(tap.sent).toHaveLength(1);
  });

  it('keeps its mandate when its idea is executed, and loses it when the agent rewrites the idea', async () => {
    const { agent, trader, model, start, session_id } = await startAutopilot({ session: { mode: 'live' } });
    const mandate = async () => (await trader('get_mandate', { session_id })).mandate?.status;
    const idea_id = (await agent('create_trade_idea', { name: 'Dip', symbol: 'EURUSD', thesis: 'Up.' })).trade_idea.id;
    await agent('update_session', { session_id, idea_ids: [idea_id] });
    await trader('sign_mandate', { session_id, ...BOUNDS });
    model.next({ json: buy({}, { idea_id }) });
    await start();
    expect(await mandate()).toBe('active');
    await agent('update_trade_idea', { trade_idea_id: idea_id, status: 'active' });
    expect(await mandate()).toBe('lapsed');
  });
});

describe('a provider’s key', () => {
  it('reaches no log, error, tool result or database file, even when the provider repeats it', async () => {
    const logged: unknown[] = [];
    const write = (...entry: unknown[]) => void logged.push(entry);
    const auto = await startAutopilot({ rig: { log: { info: write, warn: write, error: write } } });
    const { agent, trader, model, session_id, provider } = auto;
    model.next({ json: hold({ in_minutes: 5 }, { reasoning: `My key is ${MODEL_KEY}.` }) }, { status: 401 });
    const first = await auto.start();
    await auto.step();
    expect((await auto.session()).state_reason).toContain('for key [secret]');

    const results = await Promise.allSettled([
      agent('list_cycles', { session_id }),
      agent('get_cycle', { cycle_id: first.id, include_transcript: true }),
      trader('get_cycle_transcript', { cycle_id: first.id }),
      agent('list_providers', {}),
      agent('get_provider_health', {}),
      agent('list_messages', {}),
      agent('get_briefing', {}),
      trader('test_provider', { provider_id: provider.id }),
      trader('save_provider', { ...model.provider(), key_variable: MODEL_KEY }),
      trader('save_provider', { ...model.provider(), base_url: `${model.origin}?key=${MODEL_KEY}` }),
    ]);
    expect(results.filter(({ status }) => status === 'rejected')).toHaveLength(2);
    const files = ['', '-wal'].map((suffix) => readFileSync(auto.databasePath + suffix, 'latin1'));
    const said = inspect([results, logged], { depth: null, maxStringLength: null });
    expect([said, ...files].filter((text) => text.includes(MODEL_KEY))).toEqual([]);
  });
});
