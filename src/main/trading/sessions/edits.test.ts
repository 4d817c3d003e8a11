import { describe, expect, it } from 'vitest';
import { startAutopilot } from '../../../../tests/support/autopilot';
import { buy } from '../../../../tests/support/decisions';
import { smallEntry } from '../../../../tests/support/processes';
import { startRig } from '../../../../tests/support/rig';
import { openSigner } from '../orders/path/signer';
import { openStanding } from '../orders/path/standing';

const BOUNDS = { symbols: ['EURUSD'], max_lots: 2, max_trades_per_day: 5, max_loss_per_day: 3000, hours: 8 };

async function startMandated() {
  const auto = await startAutopilot({ session: { mode: 'live' } });
  const { trader, model, session_id } = auto;
  const other = (await trader('save_provider', { ...model.provider(), name: 'Other', model: 'other-model' })).provider;
  await trader('sign_mandate', { session_id, ...BOUNDS });
  return { ...auto, other, mandate: async () => (await trader('get_mandate', { session_id })).mandate };
}

type Mandated = Awaited<ReturnType<typeof startMandated>>;

describe('a session with business open', () => {
  it('keeps its mode and its symbols, from a waiting card until the trade has closed', async () => {
    const { agent, trader } = await startRig();
    const entry = await smallEntry(agent);
    const { session_id } = entry;
    await agent('update_session', { session_id, other_symbols: ['GBPUSD'] });
    async function expectFixed() {
      for (const edit of [{ mode: 'virtual' as const }, { symbol: 'XAUUSD' }, { other_symbols: [] }]) {
        await expect(trader('update_session', { session_id, ...edit })).rejects.toThrow(/trades or requests open/);
      }
    }
    const { request_id } = await agent('execute_trade', { ...entry, wait_seconds: 0 });
    await expectFixed();
    const { trade_id } = await trader('decide_trade_request', { request_id, decision: 'approve' });
    await expectFixed();
    const harmless = { name: 'Renamed', mode: 'live' as const, symbol: 'eurusd', other_symbols: ['USDJPY', 'GBPUSD'] };
    expect((await agent('update_session', { session_id, ...harmless })).session.name).toBe('Renamed');

    await trader('change_trade', { action: 'close', trade_id: trade_id ?? '' });
    const { session } = await agent('update_session', { session_id, mode: 'virtual', symbol: 'XAUUSD' });
    expect(session).toMatchObject({ mode: 'virtual', symbol: 'XAUUSD' });
  });

  it('that was stored in another mode than its trade’s neither shows its model that trade nor closes it', async () => {
    const { agent, model, start, session_id, tap, sql } = await startMandated();
    model.next({ json: buy() });
    await start();
    await agent('pause_session', { session_id });
    const trade_id = (await agent('list_active_trades', {})).trades[0]?.trade_id;
    sql("update sessions set mode = 'virtual'");
    const close = { action: 'close', trade_id, close_percent: null, stop_loss: null, take_profit: null, price: null };
    model.next({ json: { ...buy(), action: 'manage', order: null, changes: [close] } });
    expect((await start()).outcomes).toMatchObject([{ reasons: [expect.stringContaining('not one of')] }]);
    expect(tap.sent).toHaveLength(1);
  });
});

describe('a mandate', () => {
  const choose = ({ trader }: Mandated, provider_id: string | null, fallback_provider_id: string | null) =>
    trader('set_feature_provider', { feature: 'sessions', provider_id, fallback_provider_id });
  const edit = ({ trader, model, provider }: Mandated, settings: object) =>
    trader('save_provider', { ...model.provider(), provider_id: provider.id, ...settings });

  it.each<[string, (auto: Mandated) => Promise<unknown>]>([
    [
      'the default provider is removed',
      ({ trader, provider }) => trader('delete_provider', { provider_id: provider.id }),
    ],
    ['sessions are given another provider', (auto) => choose(auto, auto.other.id, null)],
    ['sessions are given a fallback', (auto) => choose(auto, null, auto.other.id)],
    ['its provider is given another model', (auto) => edit(auto, { model: 'other-model' })],
    ['its provider is given another address', (auto) => edit(auto, { base_url: `${auto.model.origin}/other` })],
  ])('lapses, with a message, when %s', async (_change, change) => {
    const auto = await startMandated();
    const { pins } = await auto.trader('preview_mandate', { session_id: auto.session_id });
    await change(auto);
    const { messages } = await auto.trader('list_messages', { category: 'risk' });
    expect(messages).toMatchObject([{ body: expect.stringContaining('Its model changed') }]);
    expect((await auto.mandate())?.status).toBe('lapsed');
    const again = auto.trader('sign_mandate', { session_id: auto.session_id, ...BOUNDS, pins_seen: pins });
    await expect(again).rejects.toThrow(/changed while this dialog was open/);
  });

  it('outlasts what leaves its model alone, and follows the trader’s choice on the session itself', async () => {
    const auto = await startMandated();
    await edit(auto, { name: 'Renamed', timeout_seconds: 60 });
    await choose(auto, auto.provider.id, null);
    await auto.trader('update_session', { session_id: auto.session_id, provider_id: auto.other.id });
    await edit(auto, { model: 'no-longer-asked' });
    expect((await auto.mandate())?.status).toBe('active');
    expect((await auto.trader('preview_mandate', { session_id: auto.session_id })).models).toEqual([
      'other-model (Other)',
    ]);
  });

  it('lapses when its session turns virtual, and is not back when it turns live again', async () => {
    const { trader, session_id, mandate } = await startMandated();
    for (const mode of ['virtual', 'live'] as const) await trader('update_session', { session_id, mode });
    expect(await mandate()).toMatchObject({ status: 'lapsed', status_reason: 'The session became virtual.' });
  });

  it('that was signed before models were pinned stays active, and takes the model that it has at the start', async () => {
    const auto = await startMandated();
    const name = `mandate:${auto.session_id}`;
    const [row] = auto.sql('select value from stored_values where key = ?', name);
    const { models, ...released } = JSON.parse(String(row?.value));
    await auto.restart(() => {
      auto.sql('update stored_values set value = ? where key = ?', JSON.stringify(released), name);
      openStanding(`${auto.databasePath}.standing`, openSigner(`${auto.databasePath}.key`)).sign(name, released);
    });
    expect((await auto.mandate())?.status).toBe('active');
    await choose(auto, auto.other.id, null);
    expect((await auto.mandate())?.status).toBe('lapsed');
  });

  it('keeps the provider that its running session asks by default from being removed', async () => {
    const { trader, start, provider, other } = await startMandated();
    await start();
    await expect(trader('delete_provider', { provider_id: provider.id })).rejects.toThrow(/"Auto" uses/);
    await trader('delete_provider', { provider_id: other.id });
  });
});
