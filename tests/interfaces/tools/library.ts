import { expect } from 'vitest';
import { having, test } from './connected';

export function libraryTools() {
  test('keeps a playbook with its revisions', async ({ app: { call } }) => {
    const { id } = (await call('create_playbook', { name: 'Fade', setup: 'A spike.' })).playbook;
    const its = { playbook_id: id };
    const { playbook } = await call('update_playbook', { ...its, entry: 'At the close.' });
    expect(playbook).toMatchObject({ revision: 2, setup: 'A spike.', entry: 'At the close.' });
    expect((await call('get_playbook', { ...its, revision: 1 })).playbook.entry).toBe('');
    expect((await call('list_playbooks', {})).playbooks).toContainEqual(having({ id, name: 'Fade' }));
    expect((await call('delete_playbook', its)).playbook.trashed).toBe(true);
  });

  test('keeps a trade idea until it is proved wrong', async ({ app: { call } }) => {
    const { id } = (await call('create_trade_idea', { name: 'Dip', symbol: 'EURUSD', thesis: 'Up.' })).trade_idea;
    const its = { trade_idea_id: id };
    await call('update_trade_idea', { ...its, stop_loss: 1.09 });
    expect((await call('list_trade_ideas', { status: 'active' })).trade_ideas).toMatchObject([{ id, revision: 2 }]);
    await call('invalidate_trade_idea', { ...its, reason: 'It broke.' });
    expect((await call('get_trade_idea', its)).trade_idea).toMatchObject({
      stop_loss: 1.09,
      status: 'invalidated',
      status_note: 'It broke.',
    });
    expect((await call('delete_trade_idea', its)).trade_idea.trashed).toBe(true);
  });

  test('keeps a skill, and says who wrote it', async ({ app: { call } }) => {
    const { id } = (await call('create_skill', { name: 'Wyckoff', body: 'Springs.' })).skill;
    await call('update_skill', { skill_id: id, body: 'Upthrusts.' });
    expect((await call('load_skill', { skill_id: id })).skill).toMatchObject({
      body: 'Upthrusts.',
      updated_by: { kind: 'agent', name: 'Claude' },
    });
    expect((await call('list_skills', {})).skills).toContainEqual(having({ id, name: 'Wyckoff' }));
    expect((await call('delete_skill', { skill_id: id })).skill.trashed).toBe(true);
  });

  test('keeps a learning, marked as untrusted', async ({ app: { call } }) => {
    const { id } = (await call('create_learning', { name: 'Gaps', text: 'They fill.' })).learning;
    await call('update_learning', { learning_id: id, symbol: 'eurusd' });
    expect(await call('list_learnings', {})).toMatchObject({
      untrusted: true,
      learnings: [{ id, text: 'They fill.', symbol: 'EURUSD', source: null }],
    });
    expect((await call('delete_learning', { learning_id: id })).learning.trashed).toBe(true);
  });

  test('gathers what a data package lists', async ({ app: { call } }) => {
    const timeframes = [{ timeframe: 'H1' as const, bars: 5 }];
    const { id } = (await call('create_data_package', { name: 'Small', timeframes })).data_package;
    const its = { data_package_id: id };
    await call('update_data_package', { ...its, include_risk: false });
    expect((await call('get_data_package', its)).data_package).toMatchObject({ timeframes, include_risk: false });
    const gathered = await call('execute_data_package', { ...its, symbol: 'EURUSD' });
    expect(gathered.timeframes.map(({ candles }) => candles.length)).toEqual([5]);
    expect(gathered.risk).toBeUndefined();
    await call('delete_data_package', its);
    expect((await call('list_data_packages', {})).data_packages).toMatchObject([{ id: 'default' }]);
  });
}
