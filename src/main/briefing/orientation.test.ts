import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { exportedBars } from '../../../tests/support/files';
import { ROOT } from '../../../tests/support/processes';
import { startRig } from '../../../tests/support/rig';
import { agent as agentNamed } from '../transport/callers';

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

  it('finds a section that can then be read alone', async () => {
    const { agent } = await startRig();
    const [best] = (await agent('search_documentation', { query: 'time zones when importing' })).results;
    expect(best).toMatchObject({ topic: 'history', section: 'Time zone' });
    const { text } = await agent('get_documentation', { topic: 'history', section: 'time zone' });
    expect(text.match(/^#+ .*/gm)).toEqual(['## Time zone']);
    expect((await agent('search_documentation', { query: 'zzyzx (.*' })).results).toEqual([]);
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
