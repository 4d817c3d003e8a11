import { describe, expect, test } from 'vitest';
import { HOUR_MS } from '#shared/units';
import { startRig } from '../../../tests/support/rig';

describe('playbooks', () => {
  test('three starters are there, and one that was edited or deleted stays so after a restart', async () => {
    const { agent, restart } = await startRig();
    expect((await agent('list_playbooks', {})).playbooks).toHaveLength(3);
    await agent('update_playbook', { playbook_id: 'trend-pullback', bias: 'LONG' as 'long' });
    await agent('delete_playbook', { playbook_id: 'london-breakout' });
    await restart();
    expect((await agent('list_playbooks', {})).playbooks).toMatchObject([
      { name: 'Range rejection' },
      { name: 'Trend pullback', bias: 'long', primary_timeframe: 'H4' },
    ]);
  });

  test('a patch keeps the other fields, and the trader can read and undo it', async () => {
    const { agent, trader } = await startRig();
    const { playbook } = await trader('create_playbook', { name: 'Gaps', setup: 'A gap', bias: 'short' });
    const item = { kind: 'playbook', id: playbook.id };
    await agent('update_playbook', { playbook_id: playbook.id, setup: 'Anything' });
    expect((await trader('get_library_item', item)).item.content).toMatchObject({ setup: 'Anything', bias: 'short' });
    expect((await trader('list_library_revisions', item)).revisions).toMatchObject([
      { revision: 2, change: 'edited', author: { kind: 'agent', name: 'Test agent' } },
      { revision: 1, change: 'created', author: { kind: 'person' } },
    ]);
    await trader('restore_library_item', { ...item, revision: 1 });
    expect((await agent('get_playbook', { playbook_id: playbook.id })).playbook.setup).toBe('A gap');
    expect((await agent('get_playbook', { playbook_id: playbook.id, revision: 2 })).playbook.setup).toBe('Anything');
  });

  test('an agent cannot restore, nor use the editor’s operations', async () => {
    const { agent } = await startRig();
    await expect(agent('restore_library_item', { kind: 'playbook', id: 'trend-pullback' })).rejects.toMatchObject({
      code: 'forbidden',
    });
  });
});

describe('trade ideas', () => {
  const plan = { name: 'Euro dip', symbol: 'EURUSD', thesis: 'Support holds.' };

  test('an active idea expires on time, also across a sleep, and an executed one does not', async () => {
    const { agent, trader, clock } = await startRig();
    const create = async (name: string, expires_at: string) =>
      (await agent('create_trade_idea', { ...plan, name, expires_at })).trade_idea.id;
    const [soon, later] = [await create('Soon', '2026-01-14T11:00:00Z'), await create('Later', '2026-01-14T12:00:00Z')];
    await agent('update_trade_idea', {
      trade_idea_id: await create('Taken', '2026-01-14T11:00:00Z'),
      status: 'executed',
    });
    await clock.advance(HOUR_MS);
    expect((await trader('get_library_item', { kind: 'trade_idea', id: soon })).item.content.status).toBe('expired');
    clock.sleep(HOUR_MS);
    expect((await agent('get_trade_idea', { trade_idea_id: later })).trade_idea.status).toBe('expired');
    const { trade_ideas } = await agent('list_trade_ideas', { status: 'executed', symbol: 'eurusd' });
    expect(trade_ideas).toMatchObject([{ name: 'Taken' }]);
    await expect(agent('update_trade_idea', { trade_idea_id: soon, status: 'active' })).rejects.toThrow(
      'later than now',
    );
    await expect(agent('invalidate_trade_idea', { trade_idea_id: soon, reason: 'x' })).rejects.toThrow(
      'already expired',
    );
  });

  test('invalidating keeps the first reason, and levels on the wrong side are refused', async () => {
    const { agent } = await startRig();
    const levels = { entry_price: 1.1, stop_loss: 1.09, take_profit: 1.12 };
    await expect(agent('create_trade_idea', { ...plan, ...levels, side: 'sell' })).rejects.toThrow('must be above');
    const trade_idea_id = (await agent('create_trade_idea', { ...plan, ...levels, side: 'buy' })).trade_idea.id;
    await agent('invalidate_trade_idea', { trade_idea_id, reason: 'Support broke.' });
    const again = await agent('invalidate_trade_idea', { trade_idea_id, reason: 'Again.' });
    expect(again.trade_idea).toMatchObject({ status: 'invalidated', status_note: 'Support broke.', revision: 2 });
    expect((await agent('delete_trade_idea', { trade_idea_id })).trade_idea.trashed).toBe(true);
  });
});

test('skills are listed by category, loaded, changed and deleted', async () => {
  const { agent } = await startRig();
  await agent('create_skill', { name: 'Other', body: 'Text' });
  const skill_id = (await agent('create_skill', { name: 'Trends', category: 'Analysis', body: '# Read' })).skill.id;
  expect((await agent('list_skills', { category: 'ANALYSIS' })).skills).toMatchObject([{ id: skill_id }]);
  await agent('update_skill', { skill_id, body: 'Look left.' });
  expect((await agent('load_skill', { skill_id })).skill).toMatchObject({ body: 'Look left.', category: 'analysis' });
  await agent('delete_skill', { skill_id });
  await expect(agent('load_skill', { skill_id })).rejects.toThrow('in the trash');
});
