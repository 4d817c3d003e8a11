import { describe, expect, it } from 'vitest';
import type { Arguments } from '#shared/catalogue';
import { startAutopilot } from '../../../../tests/support/autopilot';
import { startRig } from '../../../../tests/support/rig';

describe('a session’s settings', () => {
  it('hold playbooks in priority order, for an external session too', async () => {
    const { agent } = await startRig();
    const session_id = (await agent('create_external_session', { name: 'S', symbol: 'EURUSD' })).session.id;
    const link = async (playbook_id: string, priority?: number) =>
      (await agent('link_playbook', { session_id, playbook_id, priority })).session;
    await link('trend-pullback');
    await link('london-breakout');
    expect(await link('trend-pullback')).toMatchObject({
      playbook_ids: ['trend-pullback', 'london-breakout'],
      revision: 3,
    });
    expect((await link('london-breakout', 1)).playbook_ids).toEqual(['london-breakout', 'trend-pullback']);
    await expect(link('missing')).rejects.toThrow(/list_playbooks/);
    const { session } = await agent('unlink_playbook', { session_id, playbook_id: 'london-breakout' });
    expect(session.playbook_ids).toEqual(['trend-pullback']);
    await expect(agent('update_session', { session_id, risk_percent: 1 })).rejects.toThrow(/Only an autonomous/);
  });

  it('are refused with the cause when they cannot work', async () => {
    const { agent } = await startRig();
    const create = (more: Partial<Arguments<'create_session'>>) =>
      agent('create_session', { name: 'S', symbol: 'EURUSD', ...more });
    const hours = { days: ['mon' as const], from: '08:00', to: '12:00', timezone: 'UTC' };
    await expect(create({ hours: { ...hours, timezone: 'Londres' } })).rejects.toThrow(/not a time zone/);
    await expect(create({ hours: { ...hours, to: '5pm' } })).rejects.toThrow(/hours.to.*08:30/);
    await expect(create({ min_wake_minutes: 300 })).rejects.toThrow(/max_wake_minutes/);
    await expect(create({ provider_id: 'missing' })).rejects.toThrow(/list_providers/);
    await expect(create({ playbook_ids: ['trend-pullback', 'trend-pullback'] })).rejects.toThrow(/twice/);
    const session_id = (await create({ hours })).session.id;
    await expect(agent('update_session', { session_id, other_symbols: ['GBPUSD'] })).rejects.toThrow(/one symbol/);
    await expect(agent('start_session', { session_id })).rejects.toThrow(/No AI provider/);
    expect((await agent('duplicate_session', { session_id })).session.autopilot).toMatchObject({ hours });
  });

  it('keep what an active session reads from being deleted', async () => {
    const { agent, trader, start, session_id, provider } = await startAutopilot();
    await agent('update_session', { session_id, playbook_ids: ['trend-pullback'], provider_id: provider.id });
    await start();
    await expect(agent('delete_playbook', { playbook_id: 'trend-pullback' })).rejects.toThrow(/"Auto" reads/);
    await expect(trader('delete_provider', { provider_id: provider.id })).rejects.toThrow(/"Auto" uses/);
    await agent('stop_session', { session_id });
    await agent('delete_playbook', { playbook_id: 'trend-pullback' });
    await expect(agent('start_session', { session_id })).rejects.toThrow(/in the trash/);
  });
});
