import { describe, expect, it, onTestFinished } from 'vitest';
import type { OrderWish } from '#engine/drafting/wish';
import { type Actor, person } from '#shared/actor';
import type { Handlers, OperationName, Output } from '#shared/catalogue';
import { unwrap } from '#shared/errors';
import type { SessionKind } from '#shared/session-states';
import { openMarket } from '../../../../tests/simulation/accounts';
import { startSafetyCore } from '../../../../tests/simulation/app/safety-core';
import { connectDirectly } from '../../../../tests/simulation/broker/direct-route';
import { diceFor } from '../../../../tests/simulation/dice';
import { tempFolder } from '../../../../tests/support/files';
import { startFoundation } from '../../../../tests/support/foundation';
import { agent, type Caller, trader } from '../../app/api/callers';
import { createDispatch } from '../../app/api/dispatch';
import type { Intent } from '../orders/path/planner';

const ENGINE: Actor = { kind: 'agent', name: 'Engine', surface: 'app' };
const AGENT = agent('Outsider', 'all');
const TERMS = { symbols: ['EURUSD'], max_lots: 1, max_trades_per_day: 3, max_loss_per_day: 1100, hours: 48 };

/** A live session, driven as an engine drives one. One lot with the stop at 1.09510 risks 507 USD. */
function startSession(kind: SessionKind = 'strategy', { netting = false } = {}) {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const { db, clock, newId } = startFoundation();
  // The first throw of the dice says whether the leader nets.
  const throws = [netting];
  const { leader } = openMarket({ ...diceFor(0), chance: () => throws.pop() ?? false }, clock.now);
  const { sessions, trading, mandates, venues, handlers, log } = startSafetyCore({
    db,
    clock,
    newId,
    databasePath: folder.file('a.db'),
    log: { info() {}, warn() {}, error: (entry: unknown) => expect.fail(JSON.stringify(entry)) },
    connect: () => connectDirectly(leader, { clock, isDead: () => false }),
  });
  const settings = {
    name: 'S',
    accountId: 'practice',
    symbol: 'EURUSD',
    otherSymbols: [],
    dataPackageId: null,
    instructions: '',
  };
  const session = sessions.move(ENGINE, sessions.create(ENGINE, { ...settings, kind, mode: 'live' }).id, 'start');
  const call = async (caller: Caller, name: OperationName, input: object = {}) =>
    unwrap(await createDispatch(handlers as Handlers, log)(caller, name, { session_id: session.id, ...input }));

  async function submit(intent: Intent) {
    const { id } = await trading.submit({
      actor: ENGINE,
      intent,
      reasoning: 'A test.',
      grant: mandates.grantFor(session.id),
    });
    const request = await trading.waiting.outcome(id, 0);
    return { by: request.authority?.kind ?? request.status, trade_id: request.legs[0]?.tradeId as string };
  }

  return {
    clock,
    call,
    sqlite: db.$client,
    edit: (actor: Actor) => sessions.update(actor, session.id, { instructions: `${actor.name} was here.` }),
    sign: (terms: object = {}) => call(trader('window'), 'sign_mandate', { ...TERMS, ...terms }),
    status: () => mandates.current(session.id)?.status,
    enter: (volume: number, plan: Partial<OrderWish> = {}) =>
      submit(
        trading.planner.entry(
          venues.get('practice'),
          { symbol: 'EURUSD', side: 'buy', order_type: 'market', volume, stop_loss: 1.0951, ...plan },
          session,
        ),
      ),
    changeByHand: async (wish: object) =>
      unwrap(await createDispatch(handlers as Handlers, log)(trader('window'), 'change_trade', wish)),
    setRules: (trade_id: string, close_after_minutes: number) =>
      submit(trading.planner.change({ action: 'set_exits', trade_id, close_after_minutes }, { ofSession: true })),
    change: (trade_id: string, stop_loss: number) =>
      submit(trading.planner.change({ action: 'modify', trade_id, stop_loss }, { ofSession: true })),
  };
}

describe('a mandate', () => {
  it('covers entries up to its size and its number a day, and a card appears beyond them', async () => {
    const desk = startSession();
    expect((await desk.enter(0.05)).by).toBe('awaiting_approval');
    await desk.sign();
    const outcomes = [];
    for (const volume of [1.01, 0.1, 0.2, 0.3, 0.4]) outcomes.push((await desk.enter(volume)).by);
    expect(outcomes).toEqual(['awaiting_approval', 'mandate', 'mandate', 'mandate', 'awaiting_approval']);
    desk.clock.sleep(86_400_000);
    expect((await desk.enter(0.5)).by).toBe('mandate');
  });

  it('counts what is open or on its way, and the tolerance, against the day’s loss', async () => {
    const desk = startSession();
    await desk.sign({ max_loss_per_day: 1050 });
    const outcomes = await Promise.all([desk.enter(1), desk.enter(0.99)]);
    expect(outcomes.map(({ by }) => by)).toEqual(['mandate', 'awaiting_approval']);
  });

  it('holds every alternative of a plan to its bounds', async () => {
    const desk = startSession();
    await desk.sign({ max_loss_per_day: 300 });
    const breakout = (volume: number, other: number) =>
      desk.enter(volume, {
        order_type: 'stop',
        price: 1.102,
        stop_loss: 1.1,
        alternatives: [{ side: 'sell', order_type: 'stop', price: 1.098, stop_loss: 1.0981, volume: other }],
      });
    expect((await breakout(0.1, 1.5)).by).toBe('awaiting_approval');
    expect((await breakout(0.1, 0.1)).by).toBe('mandate');
  });

  it('treats a reverse as an entry, and closes nothing when that is outside it', async () => {
    const desk = startSession();
    await desk.sign({ max_trades_per_day: 2 });
    const first = await desk.enter(0.1);
    const second = await desk.enter(0.1, { side: 'sell', stop_loss: 1.105, replaces: first.trade_id });
    expect(second.by).toBe('mandate');
    expect((await desk.enter(0.1, { replaces: second.trade_id })).by).toBe('awaiting_approval');
  });

  it('gives a card to an addition that widens a net position’s stop', async () => {
    const desk = startSession('strategy', { netting: true });
    await desk.sign();
    await desk.enter(0.5);
    expect((await desk.enter(0.01, { stop_loss: 1.093 })).by).toBe('awaiting_approval');
    expect((await desk.enter(0.01, { stop_loss: 1.096 })).by).toBe('mandate');
  });

  it('covers new rules in place of the session’s own, and not of the trader’s', async () => {
    const desk = startSession();
    await desk.sign();
    const { trade_id } = await desk.enter(0.1, { close_after_minutes: 30 });
    expect((await desk.setRules(trade_id, 60)).by).toBe('mandate');
    await desk.changeByHand({ action: 'set_exits', trade_id, close_after_minutes: 10 });
    expect((await desk.setRules(trade_id, 90)).by).toBe('awaiting_approval');
  });

  it('says which bound an entry passed, and how large the session’s entries are', async () => {
    const desk = startSession();
    const gapAfter = async (volume: number) => {
      await desk.enter(volume);
      const { mandate } = (await desk.call(trader('window'), 'get_mandate')) as Output<'get_mandate'>;
      return mandate?.latest_gap;
    };
    await desk.sign({ max_loss_per_day: 550, max_trades_per_day: 1 });
    expect(await gapAfter(1.2)).toBe('Outside the mandate: the order is for 1.2 lots, and it allows 1.');
    expect(await gapAfter(1)).toMatch(/could lose 557.70 USD, and 550.00 USD is left/);
    expect(await gapAfter(0.1)).toBeNull();
    expect(await gapAfter(0.2)).toMatch(/trades are used up/);
    expect(await desk.call(trader('window'), 'preview_mandate')).toMatchObject({ entry_lots: 1.2, entry_risk: 669.24 });
  });

  it('lapses when an agent edits the session, and then covers only exits', async () => {
    const desk = startSession();
    await desk.sign();
    const { trade_id } = await desk.enter(0.1);
    expect((await desk.change(trade_id, 1.094)).by).toBe('awaiting_approval');
    desk.edit(person('window'));
    expect(desk.status()).toBe('active');
    desk.edit(AGENT.actor);
    desk.edit(person('window'));
    expect(desk.status()).toBe('lapsed');
    expect([(await desk.enter(0.2)).by, (await desk.change(trade_id, 1.096)).by]).toEqual([
      'awaiting_approval',
      'mandate',
    ]);
  });

  it('expires by the wall clock, and covers nothing once revoked', async () => {
    const desk = startSession();
    await desk.sign({ hours: 1 });
    const { trade_id } = await desk.enter(0.1);
    desk.clock.sleep(3_600_000);
    expect((await desk.enter(0.2)).by).toBe('awaiting_approval');
    await desk.call(trader('window'), 'revoke_mandate');
    expect((await desk.change(trade_id, 1.096)).by).toBe('awaiting_approval');
  });

  it('cannot be widened, or revived, by editing the database', async () => {
    const desk = startSession();
    await desk.sign();
    const signed = desk.sqlite
      .prepare("select value from stored_values where key like 'mandate:%'")
      .pluck()
      .get() as string;
    const put = (value: string) =>
      desk.sqlite.prepare("update stored_values set value = ? where key like 'mandate:%'").run(value);
    put(signed.replace('"maxLots":1', '"maxLots":9'));
    expect((await desk.enter(0.1)).by).toBe('awaiting_approval');
    await desk.call(trader('window'), 'revoke_mandate');
    put(signed);
    expect((await desk.enter(0.2)).by).toBe('awaiting_approval');
  });

  it('is the trader’s to sign, on what they saw, and never covers a tool call', async () => {
    const desk = startSession();
    await expect(desk.call(AGENT, 'sign_mandate', TERMS)).rejects.toMatchObject({ code: 'forbidden' });
    const { pins } = (await desk.call(trader('window'), 'preview_mandate')) as { pins: string };
    desk.edit(AGENT.actor);
    await expect(desk.sign({ pins_seen: pins })).rejects.toThrow(/changed while this dialog was open/);
    await expect(startSession('external').sign()).rejects.toThrow(/never covers tool calls/);

    await desk.sign();
    const order = { side: 'buy', volume: 0.1, stop_loss: 1.0951, reasoning: 'A test.', wait_seconds: 0 };
    expect(await desk.call(AGENT, 'execute_trade', order)).toMatchObject({ status: 'awaiting_approval' });
  });
});
