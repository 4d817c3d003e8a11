import { appendFileSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { startMt5Desk } from '../mt5/mt5-desk';
import { canRunMql5 } from './compile';
import { addEditor } from './editor';
import { type GuardedDesk, startGuardedDesk } from './guarded-desk';

const faultsOf = async ({ guardView }: GuardedDesk) =>
  (await guardView()).checks.flatMap(({ name, ok, detail }) => (ok || name === 'Installed' ? [] : detail));

const fileOf = ({ terminal: { info } }: GuardedDesk, name: string) =>
  join(info.data_path, globSync(`MQL5/Files/**/${name}`, { cwd: info.data_path })[0] ?? '');

async function expectIdleAtTheFloor(desk: GuardedDesk) {
  desk.buyTwoLots();
  await desk.restart(async () => {
    desk.lose(3100);
    await desk.run(15);
    expect(desk.guard().sent).toEqual([]);
    expect(desk.guard().chart.comment).toContain('switched off');
  });
}

describe.skipIf(process.platform === 'win32')('installing the guard', () => {
  it('compiles it in the terminal’s own folder, and says why when that fails', async () => {
    const { trader, terminal, accountId: account_id } = await startMt5Desk();
    const install = () => trader('install_terminal_program', { account_id, program: 'guard' });
    const installed = async () => (await trader('get_terminal_guard', { account_id })).checks[0];
    expect(await installed()).toMatchObject({ ok: false, detail: 'It is not in the terminal.' });

    await expect(install()).rejects.toThrow(/copied, but not compiled. There is no MetaEditor64.exe .* press F7/);
    expect(await installed()).toMatchObject({ ok: false, detail: 'It has not been compiled.' });
    addEditor(terminal);
    const { path } = await install();
    expect(await installed()).toMatchObject({ ok: true, detail: path });

    writeFileSync(join(dirname(path), 'GuardClose.mqh'), '// Older');
    expect(await installed()).toMatchObject({ ok: false, detail: 'The terminal has another version of it.' });
    addEditor(terminal, '(3,5) : error 256: undeclared identifier');
    await expect(install()).rejects.toThrow('MetaEditor says: CountersignGuard.mq5(3,5) : error 256');
    expect((await installed())?.ok).toBe(false);
  });

  it('is refused for the practice account', async () => {
    const { trader } = await startMt5Desk();
    const account_id = (await trader('list_accounts', {})).accounts.find(({ money }) => money === 'practice')?.id;
    await expect(trader('set_terminal_guard', { account_id, enabled: true })).rejects.toThrow(
      'no MetaTrader 5 terminal',
    );
  });
});

describe.skipIf(!canRunMql5)('the guard’s state', () => {
  it('names each permission that it lacks', async () => {
    const desk = await startGuardedDesk();
    await desk.briefed();
    for (const [holder, name, words] of [
      [desk.terminal.info, 'trade_allowed', 'Algo Trading is switched off'],
      [desk.guard().state, 'allowed', 'own permission'],
      [desk.terminal.account, 'trade_allowed', 'The login may not trade'],
      [desk.terminal.account, 'trade_expert', 'does not let Expert Advisors'],
    ] as const) {
      Object.assign(holder, { [name]: false });
      await desk.guard().onTimer();
      expect(await faultsOf(desk)).toEqual([expect.stringContaining(words)]);
      Object.assign(holder, { [name]: true });
    }
  });

  it('is told in Messages a minute after it has stopped', async () => {
    const desk = await startGuardedDesk();
    await desk.briefed();
    await desk.guard().kill();
    await desk.clock.advance(11_000);
    expect(await faultsOf(desk)).toEqual([expect.stringContaining('It last reported at')]);
    await desk.watchFor(3);
    await desk.clock.advance(60_000);
    await desk.beatUntil(async () => (await desk.riskMessages()).length > 0);
    expect(await desk.riskMessages()).toMatchObject([{ title: 'Broker: the guard in the terminal is not ready' }]);
  });

  it('is explained afterwards if it could not trade, past a mangled line', async () => {
    const desk = await startGuardedDesk();
    desk.buyTwoLots();
    await desk.away(async () => {
      desk.guard().state.allowed = false;
      desk.lose(3100);
      await desk.run(3);
      appendFileSync(fileOf(desk, 'guard-record.txt'), 'breach\t\0\0\r\nclose\t17');
    });
    const { title, body } = await desk.story();
    expect(title).toContain('what the guard saw');
    expect(body).toContain('the guard could not trade. The guard’s own permission to trade is off.');
    expect(desk.guard().sent).toEqual([]);
  });

  it('is explained whole after its record was deleted', async () => {
    const desk = await startGuardedDesk();
    await desk.away(async () => appendFileSync(fileOf(desk, 'guard-terms.txt').replace('terms', 'record'), 'x\n'));
    await desk.briefed();
    rmSync(fileOf(desk, 'guard-record.txt'));
    desk.buyTwoLots();
    await desk.away(async () => {
      desk.lose(3100);
      await desk.run(1);
    });
    expect((await desk.story()).body).toContain('reached the daily loss limit');
  });

  it('takes over from an app that is running and cannot read the account', async () => {
    const desk = await startGuardedDesk();
    desk.buyTwoLots();
    await desk.briefed();
    desk.terminal.state.failing.add('positions_get');
    await desk.watchFor(2);
    desk.lose(3100);
    await desk.bothUntil(() => desk.terminal.book.positions.length === 0);
    expect(desk.guard().sent).toHaveLength(1);
  });

  it('keeps its terms when their file is cut short', async () => {
    const desk = await startGuardedDesk();
    desk.buyTwoLots();
    await desk.away(async () => {
      const path = fileOf(desk, 'guard-terms.txt');
      writeFileSync(path, readFileSync(path, 'utf8').replace('trm_', 'new_').slice(0, 200));
      desk.lose(3100);
      await desk.run(1);
      expect(desk.terminal.book.positions).toEqual([]);
    });
  });

  it('is off at once when the trader says so, even with the account offline', async () => {
    const desk = await startGuardedDesk();
    await desk.briefed();
    desk.terminal.quit();
    await desk.beatUntil(async () => !(await desk.view())?.online);
    await desk.trader('set_terminal_guard', { account_id: desk.accountId, enabled: false });
    await expectIdleAtTheFloor(desk);
  });

  it('is said to be out of date after a change that is made offline, until the terminal is back', async () => {
    const desk = await startGuardedDesk();
    await desk.briefed();
    desk.terminal.quit();
    await desk.beatUntil(async () => !(await desk.view())?.online);
    await desk.restart(() => desk.clock.sleep(11_000));
    const warnings = async () => (await desk.riskMessages()).filter(({ title }) => title.includes('your change'));
    await desk.agent('update_risk_settings', { account_id: desk.accountId, max_daily_loss_percent: 1 });
    expect(await warnings()).toEqual([]);
    await desk.trader('update_risk_settings', { account_id: desk.accountId, max_daily_loss_percent: 0.5 });
    expect(await warnings()).toMatchObject([{ body: expect.stringContaining('unless you switch it off') }]);
    expect((await desk.guardView()).checks.slice(1)).toMatchObject([
      { name: 'Running', ok: false, fix: expect.stringContaining('Start the terminal') },
      { name: 'Up to date', ok: false },
    ]);

    desk.terminal.state.startable = true;
    await desk.briefed();
    expect((await desk.guardView()).duties?.levels).toContainEqual(expect.objectContaining({ equity: 99_500 }));
  });

  it('is idle once a protection is withdrawn while the account is offline', async () => {
    const desk = await startGuardedDesk();
    await desk.briefed();
    desk.terminal.quit();
    await desk.beatUntil(async () => !(await desk.view())?.online);
    await desk.protect({ on_breach: 'nothing' });
    expect((await desk.riskMessages()).at(-1)?.body).toContain('it does nothing until');
    await expectIdleAtTheFloor(desk);
  });

  it('is off once its account is deleted', async () => {
    const desk = await startGuardedDesk();
    await desk.briefed();
    const other = (await desk.trader('list_accounts', {})).accounts.find(({ id }) => id !== desk.accountId);
    await desk.trader('set_default_account', { account_id: other?.id ?? '' });
    await desk.trader('delete_account', { account_id: desk.accountId });
    await expectIdleAtTheFloor(desk);
  });

  it('is off after a restore of data that never knew it', async () => {
    const desk = await startGuardedDesk();
    await desk.away(async () => void desk.sql("delete from stored_values where key like 'terminal-guard:%'"));
    await desk.bothUntil(() => desk.guard().chart.comment.includes('switched off'));
    await expectIdleAtTheFloor(desk);
  });

  it('cannot be switched on by editing the database', async () => {
    const desk = await startGuardedDesk();
    await desk.briefed();
    await desk.trader('set_terminal_guard', { account_id: desk.accountId, enabled: false });
    desk.sql("update stored_values set value = replace(value, 'false', 'true') where key like 'terminal-guard:%'");
    await desk.watchFor(3);
    expect((await desk.guardView()).state).toBe('lapsed');
    await expectIdleAtTheFloor(desk);
  });
});
