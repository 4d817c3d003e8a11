import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { exportedBars, tempFolder } from '../../../../tests/support/files';
import { ROOT } from '../../../../tests/support/processes';
import { startRig } from '../../../../tests/support/rig';
import { agent as agentNamed } from '../api/callers';

describe('the manual', () => {
  it('serves a long page whole, in parts', async () => {
    const { agent } = await startRig();
    let text = '';
    for (let part = 1, more = true; more; part++) {
      const page = await agent('get_documentation', { topic: 'Tools.md', part });
      expect(page.text.length).toBeLessThan(10_000);
      text += page.text;
      more = page.notes.length > 0;
    }
    expect(text).toBe(readFileSync(`${ROOT}docs/tools.md`, 'utf8'));
  });

  it('answers to its other name in the core profile, and reads nothing outside the manual', async () => {
    const rig = await startRig();
    const core = rig.as(agentNamed('Cursor', 'core'));
    expect(await core('get_cortiq_documentation', {})).toEqual(await core('get_documentation', {}));
    await expect(core('get_documentation', { topic: '../README' })).rejects.toThrow(/no topic.*getting-started/);
  });

  it('matches whole words, in any of their forms', async () => {
    const { agent } = await startRig();
    const search = async (query: string) => (await agent('search_documentation', { query, limit: 20 })).results;
    const found = await search('OCO');
    expect(found[0]?.topic).toBe('plans');
    expect(found.filter(({ excerpt }) => !/\boco(\b|_)/i.test(excerpt))).toEqual([]);
    expect(await search('rotoco')).toEqual([]);
    expect(await search('closing strategies')).toEqual(await search('closed strategy'));
  });

  it('ranks the sections that it finds, and serves one with those below it', async () => {
    const installation = tempFolder();
    onTestFinished(installation.remove);
    mkdirSync(installation.file('docs'));
    const limits = '## Limits\nDaily.\n```sh\n# not a heading\n```\n### Resets\nAt midnight.\n';
    installation.write('docs/risk.md', `# Risk\nIntro.\nA limit is checked.\n${limits}## Halting\nStops entries.\n`);
    symlinkSync(`${ROOT}resources`, installation.file('resources'), 'junction');
    const { agent } = await startRig({ installDir: installation.path });
    expect((await agent('search_documentation', { query: 'LIMITS' })).results).toMatchObject([
      { topic: 'risk', section: 'Limits' },
      { section: 'Risk', excerpt: 'A limit is checked.' },
    ]);
    expect((await agent('get_documentation', { topic: 'risk', section: 'limits' })).text).toBe(limits);
    expect((await agent('search_documentation', { query: 'zzyzx (.*' })).results).toEqual([]);
  });
});

it('briefs an agent on deployments, armed alerts and running jobs', async () => {
  const { agent, trader, folder } = await startRig();
  const strategy_id = (await agent('list_strategies', {})).strategies[0]?.id ?? '';
  const { deployment } = await agent('deploy_strategy', { strategy_id, symbol: 'EURUSD', timeframe: 'M1' });
  const { alert } = await agent('create_price_alert', { symbol: 'EURUSD', condition: 'above', price: 9 });
  const path = folder.write('bars.csv', exportedBars(Array(40_000).fill(1.1)));
  const { job_id } = await trader('start_import', { path, symbol: 'EURUSD' });
  expect(await agent('get_briefing', {})).toMatchObject({
    deployments: [{ id: deployment.id, mode: 'virtual' }],
    armed_alerts: [{ id: alert.id, price: 9 }],
    running_jobs: [{ id: job_id, kind: 'import' }],
  });
});

describe('what works', () => {
  it('gives the reason and the fix for a feature until it is available', async () => {
    const { agent, trader, folder } = await startRig();
    const replay = async () =>
      (await agent('get_capabilities', {})).features.find(({ name }) => name === 'history_replay');
    expect(await replay()).toMatchObject({ available: false, fix: expect.stringMatching(/History screen/) });
    await trader('import_history', { path: folder.write('bars.csv', exportedBars([1.1, 1.2])), symbol: 'EURUSD' });
    expect(await replay()).toMatchObject({ available: true, reason: null, fix: null });
  });

  it('names each check that fails', async () => {
    const rig = await startRig({ mcpServer: { command: process.execPath, args: ['-e', ''], env: {} } });
    const failed = async () =>
      (await rig.agent('self_test', {})).checks.flatMap(({ name, ok, fix }) => (!ok && fix ? name : []));
    expect(await failed()).toEqual(['MCP server']);
    await rig.agent('halt_trading', { reason: 'A test.' });
    rig.tap.offline = true;
    expect(await failed()).toEqual(['MCP server', 'Halt', 'Account Practice']);
    expect((await rig.agent('get_connections', {})).accounts).toMatchObject([
      { offline_reason: 'The terminal is offline.' },
    ]);
  });
});
