import { existsSync, readdirSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { instanceCardPath } from '#shared/pipe';
import { startChatServer } from '../support/chat-server';
import { exportedBars, tempFolder } from '../support/files';
import { connectAgent, runCommand, serve, smallEntry } from '../support/processes';

function place() {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  return { folder, database: folder.file('app.db') };
}

describe('the countersign command', () => {
  it('imports with or without a running app', async () => {
    const { folder, database } = place();
    const file = folder.write('bars.csv', exportedBars([1.1, 1.2, 1.3]));
    const { stdout } = await runCommand(
      database,
      'import',
      file,
      '--symbol',
      'EURUSD',
      '--timezone',
      'UTC+2',
      '--json',
    );
    expect(JSON.parse(stdout)).toMatchObject({
      bars: 3,
      timeframe: 'M5',
      from: '2025-03-04T08:00:00Z',
      to: '2025-03-04T08:10:00Z',
    });

    const app = await serve(database);
    onTestFinished(() => app.stop());
    await runCommand(database, 'import', file, '--symbol', 'GBPUSD');
    expect((await app.call('list_history', {})).history).toHaveLength(2);
    const bad = await runCommand(
      database,
      'import',
      folder.write('bad.csv', `${exportedBars([1, 2])}oops`),
      '--symbol',
      'X',
    );
    expect(bad).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/Line 4/) });
  });

  it('runs one instance for a database, and shows the one that is running', async () => {
    const { database } = place();
    const app = await serve(database);
    onTestFinished(() => app.stop());
    expect(await runCommand(database, 'serve', '--port', '0')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/already running/),
    });
    expect((await runCommand(database)).stdout).toContain(app.url);
  });

  it('refuses somebody else’s database and leaves nothing beside it', async () => {
    const { folder, database } = place();
    new Sqlite(database).exec('create table theirs (x)').close();
    const before = readFileSync(database);
    expect(await runCommand(database, 'serve')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/not a Countersign database/),
    });
    const agent = await connectAgent(database);
    await expect(agent.call('get_briefing', {}).finally(agent.close)).rejects.toThrow(/not a Countersign database/);
    expect([readdirSync(folder.path), readFileSync(database)]).toEqual([['app.db'], before]);
  });

  it('quits while a card of the Copilot waits, and starts no other copy', async () => {
    const { database } = place();
    const [app, model] = await Promise.all([serve(database), startChatServer()]);
    onTestFinished(() => app.stop().then(model.close));
    await app.call('update_settings', { toasts: false });
    await app.call('save_provider', model.provider);
    model.next({ tool: 'execute_trade', input: await smallEntry(app.call) });
    const conversation = await app.call('send_copilot_message', { text: 'Buy.', screen: '/' });
    const requestId = async () => (await app.call('get_conversation', conversation)).entries.at(-1)?.tool?.request_id;
    await expect.poll(requestId, { timeout: 30_000 }).toBeTruthy();
    await app.stop();

    const again = await serve(database);
    onTestFinished(() => again.stop());
    expect((await again.call('get_conversation', conversation)).entries.slice(-2)).toMatchObject([
      { tool: { status: 'failed' }, text: expect.stringMatching(/Countersign is quitting|The app stopped/) },
      { kind: 'notice', text: 'Stopped.' },
    ]);
    expect((await again.call('list_trade_requests', {})).requests).toMatchObject([{ status: 'expired' }]);
  });

  it.runIf(process.platform === 'linux')(
    'starts an app for a call, which serve can join and which exits when left alone',
    async () => {
      const { database } = place();
      const agent = await connectAgent(database);
      const card = instanceCardPath(database);
      expect(existsSync(card)).toBe(false);
      await Promise.all([agent.call('get_briefing', {}), agent.call('get_quote', { symbol: 'EURUSD' })]);
      const joined = await serve(database);
      expect((await joined.call('get_briefing', {})).clients).toHaveLength(1);
      await Promise.all([agent.close(), joined.stop()]);
      await expect.poll(() => existsSync(card), { timeout: 50_000, interval: 500 }).toBe(false);
    },
  );
});
