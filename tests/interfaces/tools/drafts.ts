import { expect } from 'vitest';
import { makeWorkshop } from '../../mt5/workshop';
import { ON_EURUSD } from '../../support/strategies';
import { test } from './connected';

export function draftTools() {
  test('write, compile, test and delete an expert', async ({ app: { call, trader, rig, finish, questions } }) => {
    const workshop = makeWorkshop(rig.folder.file('Set aside'));
    await trader('set_workshop', workshop.setup);
    const { template } = await call('get_authoring_conventions', {});
    const created = await call('create_draft', { name: 'Breakout', source: template });
    expect(created.scan).toEqual([]);
    const its = { draft_id: created.draft.id };
    const file = { ...its, file_name: 'Signals.mqh' };
    const source = '#include "Signals.mqh"\nvoid OnTick() {}';
    await call('update_draft', { ...its, source });
    await call('add_draft_attachment', { ...file, content: 'undeclared();' });
    await call('update_draft_attachment', { ...file, content: 'int a;' });
    expect((await call('get_draft_attachment', file)).attachment.content).toBe('int a;');
    expect((await call('list_draft_attachments', its)).attachments).toEqual([
      { file_name: 'Signals.mqh', characters: 6 },
    ]);

    expect(await call('compile_draft', its)).toMatchObject({ ok: true, stage: 'compiler', revision: 4 });
    expect(await call('get_draft', its)).toMatchObject({ source, build: { ok: true } });
    workshop.nextReport();
    const job = await finish(await call('test_draft', { ...its, ...ON_EURUSD, from: '2025-01-01', to: '2025-02-01' }));
    expect(job.result).toMatchObject({ performance: { net_pnl: 991 } });

    expect((await call('delete_draft_attachment', file)).draft.attachments).toEqual([]);
    await call('delete_draft', its);
    expect(questions).toEqual([expect.stringContaining('Signals.mqh'), expect.stringContaining('Breakout')]);
    expect((await call('list_drafts', {})).drafts).toEqual([]);
  });
}
