import { expect, onTestFinished, test } from 'vitest';
import { MODEL_ENV, startModelServer } from '../../../../tests/support/model-server';
import { smallEntry } from '../../../../tests/support/processes';
import { startRig } from '../../../../tests/support/rig';

test('a trade keeps its playbook and its data, and the model’s review suggests edits without making them', async () => {
  const model = await startModelServer();
  onTestFinished(() => void model.close());
  const { agent, trader } = await startRig({ env: MODEL_ENV });
  await trader('save_provider', model.provider());
  const order = await smallEntry(agent);
  const { session_id } = order;
  const playbook_id = 'trend-pullback';
  const { playbook } = await agent('get_playbook', { playbook_id });
  await agent('link_playbook', { session_id, playbook_id });
  await expect(trader('review_session', { session_id })).rejects.toThrow(/no closed trades/);

  await agent('execute_data_package', { session_id });
  const { request_id } = await agent('execute_trade', { ...order, wait_seconds: 0 });
  const trade_id = (await trader('decide_trade_request', { request_id, decision: 'approve' })).trade_id ?? '';
  await trader('change_trade', { action: 'close', trade_id });
  expect((await trader('get_journal_entry', { trade_id })).entry).toMatchObject({
    playbooks: [playbook.name],
    data_seen: { text: expect.stringContaining('EURUSD') },
  });
  expect((await agent('get_performance_breakdowns', {})).playbook).toMatchObject([{ key: playbook.name, trades: 1 }]);

  const edit = { field: 'entry', new_text: 'Wait for a close.', why: 'It entered early.' };
  const edits = [playbook_id, 'london-breakout'].map((id) => ({ ...edit, playbook_id: id }));
  model.next({ json: { review: 'One trade says little.', edits } });
  const { job_id } = await trader('review_session', { session_id });
  expect((await agent('get_job', { job_id, wait_seconds: 30 })).job.state).toBe('done');
  expect(JSON.stringify(model.requests)).toContain('reclaimed the Asian high');
  expect((await trader('get_session_review', { session_id })).review).toMatchObject({
    text: 'One trade says little.',
    suggestions: [{ playbook_id, before: { entry: playbook.entry }, after: { entry: edit.new_text } }],
  });
  expect((await agent('get_playbook', { playbook_id })).playbook).toEqual(playbook);
});
