import { describe, expect, it } from 'vitest';
import { nextSessionState } from '#shared/session-states';
import { startRig } from '../../../../tests/support/rig';

describe('a session', () => {
  it('starts virtual on the default account, and follows the state table', async () => {
    const { agent } = await startRig();
    const { session } = await agent('create_external_session', {
      name: 'S',
      symbol: 'eurusd',
      other_symbols: ['xauusd'],
    });
    expect(session).toMatchObject({
      state: 'created',
      mode: 'virtual',
      account_id: 'practice',
      symbol: 'EURUSD',
      other_symbols: ['XAUUSD'],
    });
    const states = [];
    for (const tool of [
      'start_session',
      'start_session',
      'pause_session',
      'start_session',
      'stop_session',
      'pause_session',
    ] as const) {
      states.push((await agent(tool, { session_id: session.id })).session.state);
    }
    expect(states).toEqual(['running', 'running', 'paused', 'running', 'stopped', 'stopped']);
    expect((await agent('duplicate_session', { session_id: session.id })).session).toMatchObject({
      name: 'S (copy)',
      state: 'created',
    });
  });

  it('cannot be started out of a pause that the app imposed', () => {
    expect(
      (['risk-paused', 'time-paused', 'offline'] as const).map((state) => nextSessionState(state, 'start')),
    ).toEqual([null, null, null]);
    expect(nextSessionState('paused', 'breach_cleared')).toBeNull();
  });

  it('gathers the default package, and names update_session when it has none', async () => {
    const { agent } = await startRig();
    const session_id = (await agent('create_external_session', { name: 'S', symbol: 'GBPUSD' })).session.id;
    const data = await agent('execute_data_package', { session_id });
    expect(data.timeframes.map(({ timeframe }) => timeframe)).toEqual(['H4', 'H1', 'M15']);
    expect(JSON.stringify(data).length).toBeLessThan(11_000);
    await agent('update_session', { session_id, data_package_id: null });
    await expect(agent('execute_data_package', { session_id })).rejects.toThrow(/update_session/);
  });
});
