import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { SCOPES } from '#shared/catalogue/access';
import { DAY_MS } from '#shared/units';
import { startWithChannels } from '../../../../tests/support/alerts';
import { overwrite, systemMessages, whyProtectionsAreOff } from '../../../../tests/support/damage';
import { startDesk } from '../../../../tests/support/desk';
import { addMt5Account } from '../../../../tests/support/mt5';
import { type Call, runCommand, serve } from '../../../../tests/support/processes';
import { type Rig, startRig } from '../../../../tests/support/rig';

async function backUp({ clock, trader }: Rig): Promise<string> {
  clock.sleep(1);
  return (await trader('back_up_now', {})).backup.name;
}

async function restore({ clock, trader, restart }: Rig, name: string): Promise<void> {
  await trader('restore_backup', { name });
  await restart(() => clock.sleep(1));
}

const backupsOf = async ({ trader }: Rig, kind: string) =>
  (await trader('list_backups', {})).backups.filter((backup) => backup.kind === kind);

const addSkill = ({ trader }: { trader: Call }, name: string) =>
  trader('create_skill', { name, category: 'general', body: 'Text.' });

const skillsOf = async ({ trader }: Rig) =>
  (await trader('list_skills', {})).skills.map(({ name }) => name).filter((name) => /^Skill \d/.test(name));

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
    await expect(desk.trader('restore_backup', { name: '../app.db' })).rejects.toMatchObject({ code: 'not_found' });
    await desk.trader('restore_backup', { name: backup.name });
    await desk.restart();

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
      const damaged = overwrite(desk.databasePath, 8192, 40_000);
      expect((await runCommand(desk.databasePath, 'serve', '--port', '0')).stderr).toMatch(
        /is damaged.*last good backup.*countersign restore/,
      );
      expect(readFileSync(desk.databasePath).equals(damaged)).toBe(true);
      expect((await runCommand(desk.databasePath, 'backups')).stdout).toMatch(/manual/);
      expect((await runCommand(desk.databasePath, 'restore')).code).toBe(0);
      const kept = readdirSync(desk.folder.path).filter((name) => /^app\.db\.damaged-\d+$/.test(name));
      expect(kept.map((name) => readFileSync(desk.folder.file(name)).equals(damaged))).toEqual([true]);
    });
    expect((await desk.agent('get_session', { session_id: desk.sessionId })).session.state).toBe('stopped');
  });

  it.each([
    ['missing', (path: string) => rmSync(path)],
    ['empty', (path: string) => writeFileSync(path, '')],
  ])('are offered when the database is %s, which is not taken for a first start', async (state, lose) => {
    const rig = await startRig();
    await rig.agent('update_risk_settings', { max_open_positions: 2 });
    await rig.trader('back_up_now', {});
    await expect(rig.restart(() => lose(rig.databasePath))).rejects.toThrow(
      new RegExp(`app.db is ${state}.*countersign restore.*To start afresh instead, move .*backups away`),
    );
    await rig.restart(() => runCommand(rig.databasePath, 'restore'));
    expect((await rig.agent('get_risk_settings', {})).limits.max_open_positions).toBe(2);
    expect(await backupsOf(rig, 'replaced')).toEqual([]);
  });

  it('that a crash left unfinished are removed at the next start, unless they are another database’s', async () => {
    const rig = await startRig();
    const { backup } = await rig.trader('back_up_now', {});
    const others = 'other.db.daily.1.bak.partial';
    await rig.restart(() => {
      for (const name of ['app.db.daily.1.bak.partial', 'app.db.manual.2.bak.partial-journal', others])
        rig.folder.write(`backups/${name}`, 'half');
    });
    expect(readdirSync(rig.folder.file('backups')).sort()).toEqual([backup.name, others]);
  });
});

describe('a scheduled restore', () => {
  it('of the oldest of ten backups outlasts the next backup', async () => {
    const rig = await startRig();
    for (let made = 0; made < 10; made++) {
      await backUp(rig);
      await addSkill(rig, `Skill ${made}`);
    }
    await rig.trader('restore_backup', { name: (await backupsOf(rig, 'manual'))[9]?.name as string });
    await backUp(rig);
    await rig.restart();
    expect(await skillsOf(rig)).toEqual([]);
    await backUp(rig);
    expect(await backupsOf(rig, 'manual')).toHaveLength(10);
  });

  it('can be cancelled, which leaves the data and the halt', async () => {
    const rig = await startRig();
    const name = await backUp(rig);
    await addSkill(rig, 'Skill 1');
    await rig.trader('restore_backup', { name });
    await rig.trader('cancel_restore', {});
    await expect(rig.trader('cancel_restore', {})).rejects.toThrow('No restore is waiting.');
    await rig.restart();
    expect(await skillsOf(rig)).toEqual(['Skill 1']);
    expect((await rig.agent('get_briefing', {})).halt).toMatchObject({ reason: 'Halted to restore a backup.' });
  });

  it.each([
    ['gone', (path: string) => rmSync(path), /There is no backup/],
    ['damaged', (path: string) => overwrite(path, 0, 40_000), /is damaged/],
    ['empty', (path: string) => writeFileSync(path, ''), /is damaged/],
  ])('is called off, with a message, when its backup is %s by then', async (_state, spoil, cause) => {
    const rig = await startRig();
    const name = await backUp(rig);
    await addSkill(rig, 'Skill 1');
    await rig.trader('restore_backup', { name });
    await rig.restart(() => spoil(rig.folder.file(`backups/${name}`)));
    expect(await skillsOf(rig)).toEqual(['Skill 1']);
    expect((await rig.trader('list_backups', {})).pending_restore).toBeNull();
    expect(await systemMessages(rig)).toMatchObject([
      { title: 'The backup was not restored', body: expect.stringMatching(cause) },
    ]);
  });

  it('keeps, after a kill, the work that was still in the WAL', async () => {
    const rig = await startRig();
    await rig.restart(async () => {
      const app = await serve(rig.databasePath);
      const { backup } = await app.call('back_up_now', {});
      await addSkill({ trader: app.call }, 'Skill 1');
      await app.call('restore_backup', { name: backup.name });
      await app.stop('SIGKILL');
    });
    expect(await skillsOf(rig)).toEqual([]);
    expect(readdirSync(rig.folder.file('backups')).filter((name) => !name.endsWith('.bak'))).toEqual([]);
    await restore(rig, (await backupsOf(rig, 'replaced'))[0]?.name as string);
    expect(await skillsOf(rig)).toEqual(['Skill 1']);
  });

  it('reads the WAL that lies beside a backup', async () => {
    const rig = await startRig();
    await backUp(rig);
    await addSkill(rig, 'Skill 1');
    const name = 'app.db.replaced.1.bak';
    for (const part of ['', '-wal']) copyFileSync(rig.databasePath + part, rig.folder.file(`backups/${name}${part}`));
    await restore(rig, name);
    expect(await skillsOf(rig)).toEqual(['Skill 1']);
  });
});

describe('a restore', () => {
  it('keeps email and Telegram as they were last set, even if the backup is older', async () => {
    const rig = await startWithChannels();
    const name = await backUp(rig);
    await rig.trader('connect_email', rig.smtp.settings);
    await rig.pair(true);
    const { email, telegram } = await rig.trader('get_alert_settings', {});
    await restore(rig, name);
    expect(await rig.trader('get_alert_settings', {})).toMatchObject({ email, telegram });
    for (const service of ['email', 'telegram'] as const) await rig.trader('test_channel', { service });
    expect((await systemMessages(rig))[0]?.body).toContain('Email and Telegram stay as you last set them.');
  });

  it('does not bring back a phone that was removed since', async () => {
    const rig = await startWithChannels();
    await rig.pair(true);
    const name = await backUp(rig);
    await rig.trader('disconnect_channel', { service: 'telegram' });
    const { telegram } = await rig.trader('get_alert_settings', {});
    await restore(rig, name);
    expect((await rig.trader('get_alert_settings', {})).telegram).toEqual(telegram);
  });

  it('names a channel that it could not take from a lost database', async () => {
    const rig = await startWithChannels();
    await backUp(rig);
    await rig.trader('connect_email', rig.smtp.settings);
    await rig.restart(() => {
      rmSync(rig.databasePath);
      return runCommand(rig.databasePath, 'restore');
    });
    expect((await systemMessages(rig))[0]?.body).toMatch(/again\. Email could not be kept, and must be set up again/);
  });

  it('voids protections and keys, and gives itself as the cause', async () => {
    const rig = await startRig();
    await rig.trader('set_protections', { on_breach: 'flatten' });
    await rig.trader('create_access_key', { name: 'A key', scopes: [...SCOPES] });
    await restore(rig, await backUp(rig));
    expect(await rig.trader('get_protections', {})).toMatchObject({
      state: 'lapsed',
      protections: { on_breach: 'flatten' },
    });
    expect((await rig.trader('get_http_access', {})).grants).toEqual([]);
    expect(await systemMessages(rig)).toMatchObject([
      {
        title: 'A backup was restored',
        body: expect.stringMatching(/^Protections, mandates and client grants are off/),
      },
    ]);
    await expect.poll(() => whyProtectionsAreOff(rig)).toMatch(/^A backup was restored/);
  });
});
