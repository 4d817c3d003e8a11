import { expect } from 'vitest';
import { addMt5Account } from '../../support/mt5';
import { having, test } from './connected';

export function accountTools() {
  test('name an account, which stays offline until the trader connects it', async ({ app: { call } }) => {
    const { account } = await call('create_account', { name: 'Prop', server: 'Firm-Live', login: '77' });
    expect(account).toMatchObject({ money: 'real', online: false });
    const its = { account_id: account.id };
    await call('update_account', { ...its, name: 'Challenge' });
    expect((await call('list_accounts', {})).accounts).toMatchObject([{ id: 'practice' }, { name: 'Challenge' }]);
    await call('delete_account', its);
    expect((await call('list_accounts', {})).accounts).toMatchObject([{ id: 'practice' }]);
  });

  test('check a terminal, and leave its test trade to the trader', async ({ app: { call, rig } }) => {
    const { accountId: account_id, terminal } = await addMt5Account(rig, { name: 'Demo', balance: 25_000 });
    expect((await call('list_terminals', {})).terminals).toContainEqual(having({ path: terminal.path, account_id }));
    terminal.info.tradeapi_disabled = true;
    const { checks } = await call('check_terminals', { account_id });
    expect(checks.flatMap(({ name, ok }) => (ok ? [] : name))).toEqual(['Demo: Python API']);
    terminal.info.tradeapi_disabled = false;

    await call('set_default_account', { account_id });
    expect((await call('get_account_info', {})).balance).toBe(25_000);
    const { id } = (await call('request_demo_trade', {})).demo_trade;
    expect((await call('get_demo_trade', {})).demo_trade).toMatchObject({
      id,
      account_id,
      state: 'awaiting_confirmation',
    });
    expect(terminal.sent()).toEqual([]);
    await call('set_default_account', { account_id: 'practice' });
    await rig.trader('delete_account', { account_id });
  });
}
