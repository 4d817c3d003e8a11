import { describe, expect, it } from 'vitest';
import type { Transcript } from '../../src/main/markets/brokers/mt5/transcript';
import { addTerminal, type Mt5Options } from '../support/mt5';
import { startRig } from '../support/rig';
import { connectStandIn } from './connection';
import { TRANSCRIPT_CONTRACT } from './transcript-contract';

const LOGIN = 73_519_842;
const EURUSD = 'EURUSD.quillon';

/** An account whose terminal puts who it is wherever a real one can, with a trade of ours and one of its own. */
async function start(options: Mt5Options = {}) {
  const rig = await startRig();
  const terminal = await addTerminal(rig, { ...options, login: LOGIN, suffix: '.quillon' });
  Object.assign(terminal.account, { name: 'Zoë Holder', server: 'Vexmoor-Live7', company: 'Quillon Ltd' });
  Object.assign(terminal.account, { added_by_a_later_build: LOGIN });
  Object.assign(terminal.info, {
    name: 'Quillon MT5',
    commondata_path: 'C:\\Users\\holder',
    community_balance: 4321.5,
  });
  Object.assign(terminal.symbol(EURUSD), { description: 'Quillon Euro', bank: 'Quillon', path: 'Vexmoor\\EURUSD' });
  const deposit = { profit: 50, comment: `${LOGIN} to Zoë Holder`, external_id: 'Vexmoor-1', operator_id: LOGIN };
  terminal.addDeal(deposit);
  terminal.book.commissionPerLot = 3.5;
  const { id } = await connectStandIn(rig.trader, terminal, { name: 'Savings', make_default: true });

  const buy = (volume: number) => rig.trader('place_order', { symbol: EURUSD, side: 'buy', volume, stop_loss: 1.0951 });
  const trade_id = (await buy(1)).trade_id ?? '';
  await rig.trader('change_trade', { action: 'modify', trade_id, stop_loss: 1.097 });
  await rig.trader('change_trade', { action: 'partial_close', trade_id, volume: 0.4 });
  terminal.byHand({ symbol: 'USDJPY.quillon', type: 1, volume: 1, sl: 150.5, magic: LOGIN, comment: 'Holder’s robot' });
  terminal.byHand({ symbol: 'USDJPY.quillon', type: 0, volume: 1.5, sl: 149.5, magic: LOGIN });
  terminal.setPrice('USDJPY.quillon', 150.2);

  async function record(symbol?: string): Promise<Transcript> {
    return JSON.parse(JSON.stringify((await rig.trader('record_terminal', { account_id: id, symbol })).transcript));
  }
  return { ...rig, terminal, buy, record };
}

/** The first word of each check that fails. */
async function failing(transcript: Transcript): Promise<string[]> {
  const failed: string[] = [];
  for (const [name, check] of Object.entries(TRANSCRIPT_CONTRACT))
    await check(transcript).catch(() => failed.push(name.replace(/ .*/, '')));
  return failed;
}

describe('a transcript', () => {
  it('holds no login, name, server, company, path or ticket, and recording it sends nothing', async () => {
    const { terminal, record, folder } = await start();
    terminal.failNext('copy_ticks_range', -1, `Call failed for ${LOGIN} in ${terminal.path}`);
    const transcript = await record();
    const text = JSON.stringify(transcript).toLowerCase();
    const tickets = terminal.book.deals.flatMap(({ ticket, order }) => [ticket, order || ticket]);
    const secrets = [LOGIN, 'zoë', 'holder', 'vexmoor', 'live7', 'quillon', 'savings', 4321.5, folder.path, '/', '\\'];
    expect([...secrets, ...tickets].filter((secret) => text.includes(String(secret).toLowerCase()))).toEqual([]);

    expect(transcript.reads).toContainEqual(expect.objectContaining({ failure: { kind: 'failed', code: -1 } }));
    expect(transcript.orders.map(({ instruction }) => [instruction.kind, instruction.symbol])).toEqual(
      ['open', 'modify', 'close'].map((kind) => [kind, 'EURUSD.xxxxxxx']),
    );
    expect(terminal.sent()).toHaveLength(3);
  });

  it.each([true, false])('passes the contract when it is replayed (hedging: %s)', async (hedging) => {
    const { record, terminal } = await start({ hedging });
    Object.assign(terminal.symbol('XAUUSD.quillon'), { swap_mode: 3, currency_margin: 'EUR' });
    const transcript = await record('xauusd.quillon');
    for (const check of Object.values(TRANSCRIPT_CONTRACT)) await check(transcript);
  });

  it('fails the contract where the terminal and the adapter disagree', async () => {
    const { record, terminal, buy, clock } = await start();
    expect(await failing({ ...(await record()), timezone: 'UTC' })).toEqual(['describes']);

    terminal.symbol('USDJPY.quillon').tickValueError = 2;
    Object.assign(terminal.book.positions[0] ?? {}, { volume: 0.5 });
    expect(await failing(await record())).toEqual(['values', 'books']);

    terminal.symbol('USDJPY.quillon').tickValueError = 1;
    Object.assign(terminal.book.positions[0] ?? {}, { volume: 0.6 });
    clock.sleep(10_000);
    terminal.answerNextOrder(10030);
    await buy(0.1);
    expect(await failing(await record())).toEqual(['asks']);
  });

  it('is refused with the reason for an unknown symbol or an offline terminal', async () => {
    const { record, terminal } = await start();
    await expect(record('NOPE')).rejects.toThrow(/no symbol "NOPE"/);
    terminal.info.connected = false;
    await expect(record()).rejects.toThrow(/no connection to the trade server/);
  });
});
