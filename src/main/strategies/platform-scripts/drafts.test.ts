import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { decodeText } from '#shared/decode';
import { DEALS, makeWorkshop, type ReportDeal } from '../../../../tests/mt5/workshop';
import { addMt5Account } from '../../../../tests/support/mt5';
import { startRig } from '../../../../tests/support/rig';
import { agent as caller } from '../../app/api/callers';

const TEST = { symbol: 'EURUSD', timeframe: 'H1', from: '2025-01-01', to: '2025-02-01' } as const;

async function start({ source = 'void OnTick() {}', setUp = true } = {}) {
  const rig = await startRig();
  const workshop = makeWorkshop(rig.folder.file('Set aside'));
  await rig.trader('update_settings', { authoring: true });
  if (setUp) await rig.trader('set_workshop', workshop.setup);
  const { draft } = await rig.agent('create_draft', { name: 'London: break/out', source });
  const ended = async ({ job_id }: { job_id: string }) =>
    (await rig.agent('get_job', { job_id, wait_seconds: 50 })).job;
  return { ...rig, workshop, draft_id: draft.id, ended };
}

describe('MQL5 drafts', () => {
  it('compiles an attached indicator first, and embeds it in what is installed', async () => {
    const rig = await start({ source: '#resource "Bands.ex5"\nvoid OnTick() {}' });
    const { agent, trader, draft_id } = rig;
    const errors = async () => (await agent('compile_draft', { draft_id })).diagnostics;
    const attach = (content: string) => agent('update_draft_attachment', { draft_id, file_name: 'Bands.mq5', content });
    expect(await errors()).toMatchObject([{ file: 'draft.mq5', message: expect.stringContaining('attachments') }]);
    await agent('add_draft_attachment', { draft_id, file_name: 'Bands.mq5', content: 'void OnTick() {}' });
    expect(await errors()).toMatchObject([{ file: 'Bands.mq5', message: expect.stringContaining('OnCalculate') }]);
    await attach('#import "a.dll"\nint OnCalculate() {}');
    expect(await errors()).toMatchObject([{ file: 'Bands.mq5', message: expect.stringContaining('#import') }]);
    await attach('int OnCalculate() {\nundeclared }');
    expect(await errors()).toMatchObject([{ file: 'Bands.mq5', line: 2 }]);

    const { revision } = (await attach('int OnCalculate() { bands }')).draft;
    const { accountId: account_id } = await addMt5Account(rig);
    const { path } = await trader('install_draft', { draft_id, revision, account_id });
    expect(readFileSync(path, 'utf8')).toContain('EX5 int OnCalculate() { bands }');
  });

  it('keeps files as revisions, pages long ones, and lists no source', async () => {
    const source = '// "é"\n'.repeat(9000);
    const { agent, trader, draft_id } = await start({ source });
    const file = { draft_id, file_name: 'Signals.mqh' };
    await agent('add_draft_attachment', { ...file, content: 'a' });
    expect((await agent('add_draft_attachment', { ...file, content: 'a' })).draft.revision).toBe(2);
    await expect(agent('add_draft_attachment', { ...file, file_name: 'SIGNALS.mqh', content: 'b' })).rejects.toThrow(
      /already/,
    );
    for (const file_name of ['../a.mqh', 'a.dll', 'nul.mqh']) {
      await expect(agent('add_draft_attachment', { draft_id, file_name, content: '' })).rejects.toThrow(/plain name/);
    }
    expect((await agent('update_draft_attachment', { ...file, content: '#import "a"' })).scan).toHaveLength(1);
    expect((await agent('get_draft_attachment', file)).attachment.content).toBe('#import "a"');
    expect((await agent('list_draft_attachments', { draft_id })).attachments).toEqual([
      { file_name: 'Signals.mqh', characters: 11 },
    ]);
    expect(JSON.stringify(await agent('list_drafts', {})).length).toBeLessThan(600);

    let read = '';
    for (let offset: number | null = 0; offset !== null; ) {
      const page: { source: string; next_offset: number | null } = await agent('get_draft', { draft_id, offset });
      expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThan(35_000);
      read += page.source;
      offset = page.next_offset;
    }
    expect(read).toBe(source);
    await expect(agent('delete_draft', { draft_id })).rejects.toThrow(/no MCP elicitation/);
    await expect(agent('delete_draft_attachment', file)).rejects.toThrow(/no MCP elicitation/);
    expect((await trader('delete_draft_attachment', file)).draft.attachments).toEqual([]);
  });

  it('hides writing until authoring is on, and deletes only what the client’s user confirms', async () => {
    const rig = await start();
    const { draft_id } = rig;
    const answer = (name: string, input: object, yes: boolean) =>
      rig.app().dispatch(caller('X', 'all'), name, input, undefined, async () => yes);
    const file = { draft_id, file_name: 'A.mqh' };
    await rig.agent('add_draft_attachment', { ...file, content: '' });
    const refused = { error: { message: expect.stringContaining('not confirmed') } };
    expect(await answer('delete_draft_attachment', file, false)).toMatchObject(refused);
    expect(await answer('delete_draft', { draft_id }, false)).toMatchObject(refused);
    expect(await answer('delete_draft_attachment', file, true)).toMatchObject({
      result: { draft: { attachments: [] } },
    });
    expect(await answer('delete_draft', { draft_id }, true)).toMatchObject({ result: { draft: { trashed: true } } });

    await rig.trader('update_settings', { authoring: false });
    await expect(rig.agent('create_draft', { name: 'A', source: 'a' })).rejects.toMatchObject({ code: 'forbidden' });
    expect((await rig.agent('list_drafts', {})).drafts).toEqual([]);
  });

  it('scans with no MetaEditor, and says that it is missing', async () => {
    const { agent, trader, draft_id, folder, workshop } = await start({ source: '#import "a.dll"', setUp: false });
    expect(await agent('compile_draft', { draft_id })).toMatchObject({ ok: false, stage: 'scan' });
    await agent('update_draft', { draft_id, source: (await agent('get_authoring_conventions', {})).template });
    await expect(agent('compile_draft', { draft_id })).rejects.toThrow(/MetaEditor is not set up/);
    await expect(agent('test_draft', { draft_id, ...TEST })).rejects.toThrow(/MetaEditor is not set up/);
    await expect(agent('set_workshop', workshop.setup)).rejects.toMatchObject({ code: 'forbidden' });
    await expect(trader('set_workshop', { folder: folder.file('none') })).rejects.toThrow(/no MetaEditor64.exe/);
    await trader('set_workshop', { ...workshop.setup, folder: `"${workshop.file('terminal64.exe')}"` });
    rmSync(workshop.file('MetaEditor64.exe'));
    expect((await trader('get_workshop', {})).problem).toMatch(/missing from/);
  });

  it('compiles one at a time, and believes the log and the program, not the exit code', async () => {
    const { agent, draft_id, workshop } = await start({ source: '#include "A.mqh"\nint a = lossy;' });
    const header = { draft_id, file_name: 'A.mqh' };
    const compile = () => agent('compile_draft', { draft_id });
    await agent('add_draft_attachment', { ...header, content: '' });
    const warning = { severity: 'warning', file: 'draft.mq5', line: 2, column: 9 };
    expect(await Promise.all([compile(), compile()])).toMatchObject(
      Array(2).fill({ ok: true, diagnostics: [warning] }),
    );
    expect((await agent('list_drafts', {})).drafts).toMatchObject([{ compiles: true }]);

    workshop.put('no-program');
    expect((await compile()).diagnostics[0]?.message).toMatch(/did not finish a program/);
    const { draft } = await agent('update_draft_attachment', { ...header, content: '\n  undeclared();' });
    expect(draft.compiles).toBeNull();
    const error = {
      severity: 'error',
      file: 'A.mqh',
      line: 2,
      column: 3,
      message: "'undeclared' - undeclared identifier",
    };
    expect(await compile()).toMatchObject({ ok: false, stage: 'compiler', diagnostics: [error, warning] });
    workshop.put('editor-running');
    await expect(compile()).rejects.toThrow(/without a log/);
  });

  it('tests as a job with DLLs and live trading off, and never shows an earlier report', async () => {
    const { agent, draft_id, workshop, ended } = await start();
    const test = (inputs = {}) => agent('test_draft', { draft_id, ...TEST, inputs });
    workshop.nextReport();
    const job = await ended(await test({ InpLots: 0.1, InpNote: 'a b' }));
    expect(job).toMatchObject({ state: 'done', result: { revision: 1, performance: { net_pnl: 991 } } });
    expect(decodeText(readFileSync(workshop.file('countersign-test.ini')))).toMatch(
      /AllowLiveTrading=0\r\nAllowDllImport=0.*FromDate=2025\.01\.01.*UseCloud=0.*InpLots=0\.1\r\nInpNote=a b/s,
    );
    expect((await ended(await test())).error?.message).toMatch(/wrote no report/);
    await expect(test({ InpNote: 'a\r\n[Experts]' })).rejects.toMatchObject({ code: 'invalid_input' });
    await expect(agent('test_draft', { draft_id, ...TEST, symbol: 'A\nB' })).rejects.toThrow(/one line/);

    workshop.put('slow');
    const slow = await test();
    const pid = () =>
      existsSync(workshop.file('terminal-running')) && Number(readFileSync(workshop.file('terminal-running')));
    await expect.poll(pid, { timeout: 30_000 }).toBeTruthy();
    await agent('cancel_job', { job_id: slow.job_id });
    expect((await ended(slow)).state).toBe('cancelled');
    await expect.poll(() => Promise.try(() => process.kill(Number(pid()), 0)).catch(() => false)).toBe(false);
  });

  it('reads a compile log in another language', async () => {
    const { agent, draft_id, workshop } = await start({ source: 'int a = lossy;' });
    workshop.put('in-russian');
    const warning = { severity: 'warning', line: 1, column: 9 };
    expect(await agent('compile_draft', { draft_id })).toMatchObject({ ok: true, diagnostics: [warning] });
    await agent('update_draft', { draft_id, source: 'int a = lossy;\nundeclared();' });
    expect(await agent('compile_draft', { draft_id })).toMatchObject({
      ok: false,
      diagnostics: [{ severity: 'error', line: 2, column: 1 }, warning],
    });
  });

  it('waits for a terminal that restarts to update itself, and does not take that update for a later one', async () => {
    const { agent, draft_id, workshop, ended } = await start();
    const test = async () => ended(await agent('test_draft', { draft_id, ...TEST }));
    workshop.put('update', 'returns');
    workshop.nextReport();
    expect(await test()).toMatchObject({ state: 'done', result: { performance: { net_pnl: 991 } } });
    expect((await test()).error?.message).toMatch(/wrote no report/);
  });

  it.each([
    ['hangs', /has not come back/],
    ['forgets', /opened again without the test/],
  ])('says what to do when an update %s', async (outcome, words) => {
    const { agent, draft_id, workshop, clock } = await start();
    workshop.put('update', outcome);
    const { job_id } = await agent('test_draft', { draft_id, ...TEST });
    async function failure() {
      clock.sleep(10_000);
      return (await agent('get_job', { job_id, wait_seconds: 0 })).job.error?.message;
    }
    await expect.poll(failure, { timeout: 50_000 }).toMatch(words);
  });

  it('lists a test among the backtests, where it estimates a challenge and qualifies no strategy', async () => {
    const { agent, trader, draft_id, workshop, ended, sql } = await start();
    async function tested(deals: ReportDeal[]) {
      workshop.nextReport(deals);
      const started = await agent('test_draft', { draft_id, ...TEST });
      expect((await ended(started)).result).toMatchObject({ backtest_id: started.backtest_id });
      return { backtest_id: started.backtest_id };
    }
    const dailyWins = (stop: string) => [
      ...DEALS.slice(0, 1),
      ...Array.from({ length: 20 }, (_, won): ReportDeal[] => [
        [`2025.01.${10 + won} 10:00:00`, 'buy', 'in', '1', '1.03000', '0.00', '0.00', `${10_000 + won * 100}.00`, stop],
        [`2025.01.${10 + won} 11:00:00`, 'sell', 'out', '1', '1.03100', '0.00', '100.00', `${10_100 + won * 100}.00`],
      ]).flat(),
    ];
    const run = await tested(dailyWins('1.02900'));
    const { backtest } = await agent('get_backtest', run);
    expect(backtest).toMatchObject({
      ...{ kind: 'tester', state: 'done', strategy_id: null, account_id: null },
      settings: { digits: 5, tester: { draft_id, from: '2025-01-01T00:00:00Z', model: 'one_minute_ohlc' } },
      score: { trades: 20, net_profit: 2000 },
    });
    expect((await agent('list_backtests', { draft_id })).backtests).toMatchObject([{ id: backtest.id }]);
    expect((await agent('list_backtests', { draft_id: 'drf_other' })).backtests).toEqual([]);
    expect((await agent('list_backtest_trades', run)).trades[19]).toMatchObject({ exit_price: 1.031, r_multiple: 1 });
    const { odds, assumptions } = await agent('estimate_challenge', { ...run, risk_percents: [1] });
    expect(odds).toMatchObject([{ pass_percent: 100 }]);
    expect(assumptions.join()).toContain('Floating losses are missed');
    await expect(agent('estimate_challenge', await tested(dailyWins('')))).rejects.toThrow(/without a stop-loss/);

    // Not even a row that names the strategy, with its very parameters, is evidence.
    const strategy = { strategy_id: 'str_ema-cross', symbol: 'EURUSD', timeframe: 'H1' } as const;
    const { deployment } = await agent('deploy_strategy', strategy);
    sql(
      'update backtests set strategy_id = ?, params = ? returning id',
      strategy.strategy_id,
      JSON.stringify(deployment?.params),
    );
    await trader('set_live_thresholds', { min_trades: 1, min_profit_factor: 0, max_drawdown_percent: 100 });
    expect((await agent('deploy_strategy', { ...strategy, mode: 'live' })).failed_conditions).toMatchObject([
      { condition: 'backtest' },
    ]);
    await trader('delete_backtest', run);
    expect((await agent('list_backtests', { kind: 'tester' })).backtests).toHaveLength(1);
  });

  it('lets only the trader install, and only the revision that was read', async () => {
    const rig = await start();
    const { agent, trader, draft_id, workshop } = rig;
    const { accountId: account_id, terminal } = await addMt5Account(rig);
    const install = { draft_id, account_id, revision: 1 };
    await expect(agent('install_draft', install)).rejects.toMatchObject({ code: 'forbidden' });
    const { path } = await trader('install_draft', install);
    expect(path.slice(dirname(terminal.path).length)).toMatch(
      /^.MQL5.Experts.Countersign.London-break-out-\w+-r1\.ex5$/,
    );
    expect(readFileSync(path, 'utf8')).toBe('EX5 void OnTick() {}');
    await agent('update_draft', { draft_id, source: 'undeclared();' });
    await expect(trader('install_draft', install)).rejects.toThrow(/Test agent has changed/);
    await expect(trader('install_draft', { ...install, revision: 2 })).rejects.toThrow(/does not compile/);

    const { setup } = makeWorkshop(dirname(terminal.path));
    await expect(trader('set_workshop', setup)).rejects.toThrow(/an installation of their own/);
    expect((await trader('get_workshop', {})).workshop).toEqual(workshop.setup);
  });
});
