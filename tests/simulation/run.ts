import { writeFileSync } from 'node:fs';
import { setImmediate as settle } from 'node:timers/promises';
import { seededRandom, seedOf } from '../../src/engine/random';
import type { Broker } from '../../src/main/brokers/broker';
import { idsFrom } from '../../src/main/runtime/ids';
import { requestView } from '../../src/main/trading/requests/views';
import { agent, type Caller, trader } from '../../src/main/transport/callers';
import { createDispatch } from '../../src/main/transport/dispatch';
import type { Handlers, OperationName } from '../../src/shared/catalogue';
import type { RequestView } from '../../src/shared/catalogue/execution';
import { manualClock } from '../support/manual-clock';
import { type Approvals, ledgerAudit, ordersAudit } from './audit';
import { startCrashableApp } from './crashable-app';
import { BROKER_FAULTS, faultyBroker } from './faulty-broker';

export const FAULTS = [...BROKER_FAULTS, 'crash', 'duplicate click', 'concurrent agents'] as const;
export type Fault = (typeof FAULTS)[number];

const START = Date.parse('2026-01-14T10:00:00Z');
const ROUNDS = 6;
const WINDOW = trader('window');
const AGENTS = [agent('First', 'all'), agent('Second', 'all')] as const;

/** A database with one running live session, from which every run starts. */
export function templateDatabase(databasePath: string): Buffer {
  const clock = manualClock(START);
  const broker = faultyBroker({ random: () => 0, now: clock.now, strikes: () => false });
  const app = startCrashableApp({
    databasePath,
    clock,
    newId: (prefix) => `${prefix}_0`,
    connect: broker.connect,
    onError() {},
  });
  const { sessions, db } = app.parts;
  const settings = {
    name: 'Simulated',
    accountId: 'practice',
    symbol: 'EURUSD',
    otherSymbols: [],
    dataPackageId: null,
    instructions: '',
  };
  sessions.move(
    WINDOW.actor,
    sessions.create(WINDOW.actor, { ...settings, kind: 'external', mode: 'live' }).id,
    'start',
  );
  const template = db.$client.serialize();
  app.bury();
  return template;
}

interface Options {
  databasePath: string;
  template: Buffer;
  /** Puts a defect between the order path and the broker, to show that the audit notices. */
  defect?(broker: Broker): Broker;
}

/** One seed: agents propose, the trader decides, things go wrong, and then the books are audited. One seed in five has no fault. */
export async function simulate(seed: number, { databasePath, template, defect = (broker) => broker }: Options) {
  const random = seededRandom(seedOf('simulation', seed));
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)] as T;
  const clock = manualClock(START);
  const calm = seed % 5 === 0;
  const faults = new Set<Fault>();
  const violations: string[] = [];
  const trace: unknown[] = [];
  const approvals: Approvals = new Map();
  let stormy = !calm;

  function strikes(fault: Fault, chance: number): boolean {
    const happens = random() < chance && stormy;
    if (happens) faults.add(fault);
    return happens;
  }
  const broker = faultyBroker({ random, now: clock.now, strikes });
  const newId = idsFrom((bound) => Math.floor(random() * bound));
  const onError = (entry: unknown) => void violations.push(`logged: ${(entry as { err?: Error }).err?.stack}`);
  const start = () =>
    startCrashableApp({ databasePath, clock, newId, onError, connect: (isDead) => defect(broker.connect(isDead)) });
  writeFileSync(databasePath, template);
  let app = start();

  /** Nothing is awaited, so calls overlap as they would from separate clients. */
  function call(caller: Caller, name: OperationName, input: object, then?: (request: RequestView) => void): void {
    const callee = app;
    void createDispatch(callee.parts.handlers as Handlers, callee.parts.log)(caller, name, input).then((outcome) => {
      if (callee.isDead()) return;
      trace.push(name, 'error' in outcome ? outcome.error.code : (outcome.result as RequestView).status);
      if ('result' in outcome) then?.(outcome.result as RequestView);
    });
  }

  function propose(round: number): void {
    const price = (offset: number) => Number((broker.bid() + offset).toFixed(5));
    const held = app.parts.trading.trades.page({ limit: 10 }, ['open', 'pending']);
    const common = {
      reasoning: 'Simulated.',
      wait_seconds: 0,
      ...(random() < 0.5 && { idempotency_key: `round-${round}` }),
    };
    const entry = {
      session_id: 'ses_0',
      side: 'buy',
      volume: pick([0.2, 0.4, 1]),
      stop_loss: price(-0.001),
      take_profit: price(0.001),
    };
    const trade = pick(held);
    const changes = [
      { action: trade?.status === 'pending' ? 'cancel' : 'close', trade_id: trade?.id },
      { action: 'partial_close', trade_id: trade?.id, volume: 0.1 },
      { action: 'modify', trade_id: trade?.id, stop_loss: price(pick([-0.0006, -0.002])) },
      { action: 'close_all' },
    ];
    const enters = !trade || (held.length < 4 && random() < 0.45);
    const input = enters
      ? { ...entry, ...(random() < 0.25 && { order_type: 'limit', price: price(-0.0003) }) }
      : pick(changes);
    for (const caller of strikes('concurrent agents', 0.3) ? AGENTS : [AGENTS[0]]) {
      call(caller, enters ? 'execute_trade' : 'execute_trade_action', { ...input, ...common });
    }
  }

  function decide(): void {
    for (const request of app.parts.trading.requests.inStatus(['awaiting_approval'])) {
      const decision = pick(['approve', 'approve', 'approve', 'approve', 'reject', stormy ? 'later' : 'approve']);
      if (decision === 'later') continue;
      if (decision === 'approve') approvals.set(request.id, requestView(request).legs);
      call(WINDOW, 'decide_trade_request', { request_id: request.id, decision }, ({ status, reasons }) => {
        if (calm && decision === 'approve' && status !== 'done')
          violations.push(`approved with no fault, and ${status}: ${reasons[0]?.message}`);
      });
      if (strikes('duplicate click', 0.3))
        call(WINDOW, 'decide_trade_request', { request_id: request.id, decision: 'approve' });
    }
  }

  async function pause(): Promise<void> {
    await settle();
    if (!app.isDead()) return;
    faults.add('crash');
    app.bury();
    app = start();
  }

  async function tick(): Promise<void> {
    broker.tick();
    clock.sleep(6000);
    void app.parts.trading.catchUp();
    await pause();
  }

  for (let round = 0; round < ROUNDS; round++) {
    if (stormy && random() < 0.12) app.crashAfter(1 + Math.floor(random() * 7));
    propose(round);
    await pause();
    decide();
    await pause();
    await tick();
  }

  stormy = false;
  app.crashAfter(Number.POSITIVE_INFINITY);
  await tick();
  // A pending order that vanished is given up on after five minutes.
  clock.sleep(360_000);
  await tick();
  violations.push(...ordersAudit(broker, approvals), ...ledgerAudit(broker, app));
  app.bury();
  return {
    violations,
    faults,
    orders: broker.received.length,
    trace: JSON.stringify([trace, broker.received, broker.book.deals]),
  };
}
