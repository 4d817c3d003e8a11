import { generateKeyPairSync } from 'node:crypto';
import { closeSync, existsSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { codesOf, startDesk } from '../../../tests/support/desk';
import { addMt5Account } from '../../../tests/support/mt5';
import { runCommand } from '../../../tests/support/processes';
import { startRig } from '../../../tests/support/rig';
import { DAY_MS } from '../../shared/units';
import { issueLicence } from './licence-text';

describe('backups', () => {
  it('are made once a day, and seven are kept', async () => {
    const { clock, trader } = await startRig();
    const daily = async () => (await trader('list_backups', {})).backups.filter(({ kind }) => kind === 'daily');
    for (let day = 0; day < 9; day++) {
      await clock.advance(DAY_MS);
      await trader('back_up_now', {});
      await clock.advance(120_000);
      await trader('back_up_now', {});
    }
    const days = (await daily()).map(({ made_at }) => made_at.slice(8, 10));
    expect(days).toEqual(['23', '22', '21', '20', '19', '18', '17']);
  });

  it('restore to a halted app that finds what happened at the broker since, and keep what they replace', async () => {
    const desk = await startDesk();
    const { accountId: account_id, beatUntil } = await addMt5Account(desk);
    const { backup } = await desk.trader('back_up_now', {});
    await desk.trader('place_order', { account_id, symbol: 'EURUSD', side: 'buy', volume: 0.3, stop_loss: 1.09 });
    writeFileSync(`${desk.databasePath}.standing`, '[]');
    await expect(desk.trader('restore_backup', { name: '../app.db' })).rejects.toMatchObject({ code: 'not_found' });
    await desk.trader('restore_backup', { name: backup.name });
    await desk.restart();

    expect(existsSync(`${desk.databasePath}.standing`)).toBe(false);
    expect(await desk.agent('get_briefing', {})).toMatchObject({
      halt: { reason: expect.stringMatching(/restored/) },
      sessions: [],
    });
    expect((await desk.agent('list_trade_requests', {})).requests).toEqual([]);
    await beatUntil(async () => (await desk.agent('list_active_trades', { account_id })).trades[0]?.volume === 0.3);
    expect(await desk.trader('list_backups', {})).toMatchObject({
      pending_restore: null,
      backups: expect.arrayContaining([expect.objectContaining({ kind: 'replaced' })]),
    });
  });

  it('are offered when the database is damaged, which is left as it is', async () => {
    const desk = await startDesk();
    await desk.trader('back_up_now', {});
    await desk.restart(async () => {
      const file = openSync(desk.databasePath, 'r+');
      writeSync(file, Buffer.alloc(40_000, 7), 0, 40_000, 8192);
      closeSync(file);
      const damaged = readFileSync(desk.databasePath);
      expect((await runCommand(desk.databasePath, 'serve', '--port', '0')).stderr).toMatch(
        /is damaged.*last good backup.*countersign restore/,
      );
      expect(readFileSync(desk.databasePath).equals(damaged)).toBe(true);
      expect((await runCommand(desk.databasePath, 'backups')).stdout).toMatch(/manual/);
      expect((await runCommand(desk.databasePath, 'restore')).code).toBe(0);
    });
    expect((await desk.agent('get_session', { session_id: desk.sessionId })).session.state).toBe('stopped');
  });
});

describe('a nearly full disk', () => {
  it('refuses entries, gives up its reserve for an exit, and says so once', async () => {
    let free = 1e10;
    const { trader, clock, databasePath } = await startRig({ freeBytes: () => free });
    const order = { symbol: 'EURUSD', side: 'buy', volume: 0.01, stop_loss: 0.9 } as const;
    const trade_id = (await trader('place_order', order)).trade_id as string;
    writeFileSync(`${databasePath}.reserve`, 'reserved');
    free = 1e6;
    expect(codesOf(await trader('place_order', order))).toEqual(['disk_full']);
    expect((await trader('change_trade', { action: 'close', trade_id })).status).toBe('done');
    expect(existsSync(`${databasePath}.reserve`)).toBe(false);
    await clock.advance(60_000);
    await clock.advance(60_000);
    expect((await trader('list_messages', { category: 'system' })).messages).toMatchObject([{ severity: 'critical' }]);
  });
});

describe('diagnostics', () => {
  it('hold the log without the keys in it', async () => {
    const { trader, databasePath } = await startRig({
      env: { COUNTERSIGN_OFFLINE: '1', OPENAI_API_KEY: 'sk-very-secret' },
    });
    writeFileSync(`${databasePath}.log`, 'The key sk-very-secret was refused\n');
    expect(JSON.parse((await trader('get_diagnostics', {})).text)).toMatchObject({
      rows: { accounts: 1 },
      log: ['The key [hidden] was refused'],
    });
  });
});

describe('starting at login', () => {
  it('is remembered', async () => {
    const { trader, restart } = await startRig();
    await trader('set_startup', { at_login: true });
    await restart();
    expect(await trader('get_startup', {})).toEqual({ at_login: true, possible: true });
  });
});

describe('a licence', () => {
  const newKeys = () => {
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    return {
      licenceKey: publicKey.export({ format: 'jwk' }).x,
      pem: String(privateKey.export({ type: 'pkcs8', format: 'pem' })),
    };
  };

  it('is not asked for in a build without a key', async () => {
    expect(await (await startRig()).trader('get_licence', {})).toMatchObject({ required: false, problem: null });
  });

  it('is needed to start a session on MetaTrader, until its last day, and not on the practice account', async () => {
    const { licenceKey, pem } = newKeys();
    const rig = await startRig({ licenceKey });
    const { accountId } = await addMt5Account(rig);
    const create = async (account_id: string) =>
      (await rig.agent('create_external_session', { name: 'S', symbol: 'EURUSD', account_id })).session.id;
    const [practice, first, second] = [await create('practice'), await create(accountId), await create(accountId)];
    const start = (session_id: string) =>
      rig.agent('start_session', { session_id }).then(
        () => 'started',
        (error) => error.message,
      );
    const terms = { licensee: 'A desk', expires_at: '2026-01-14' };

    expect([await start(practice), await start(first)]).toEqual(['started', expect.stringMatching(/needs a licence/)]);
    for (const licence of ['nonsense', issueLicence(terms, newKeys().pem)]) {
      await expect(rig.trader('set_licence', { licence })).rejects.toThrow(/not a licence for this build/);
    }
    await rig.trader('set_licence', { licence: issueLicence(terms, pem) });
    expect(await start(first)).toBe('started');
    rig.clock.sleep(DAY_MS);
    expect(await start(second)).toMatch(/ended on 2026-01-14/);
  });
});
