import type { Handlers } from '#shared/catalogue';
import type { Broker } from '../../src/main/markets/brokers/broker';
import { manualClock } from '../support/manual-clock';
import { type Account, openMarket, START } from './accounts';
import { crashableApp } from './app/crashable-app';
import { startAudit } from './audit/audit';
import { agentsIn } from './cast/agents';
import { outsideWorld } from './cast/outside-world';
import { traderIn } from './cast/trader';
import { diceFor } from './dice';
import type { Scene } from './scene';
import type { Stage } from './stage';

const ROUNDS = 6;
/** Long enough for the longest backoff, and together for the five minutes that a vanished order is waited for. */
const CALM_TICK_MS = 125_000;
const MOST_CALM_TICKS = 8;

/** Stands between the app and its brokers or its callers, to show that the audit notices. */
export interface Defect {
  broker?(broker: Broker): Broker;
  handlers?(handlers: Handlers): Handlers;
}

/** One seed: agents propose, the trader decides, things go wrong, the weather clears, and the books are audited. */
export async function simulate(seed: number, stage: Stage, defect: Defect = {}) {
  const dice = diceFor(seed);
  const clock = manualClock(START);
  const market = openMarket(dice, clock.now);
  const violations = new Set<string>();
  const sights = new Set<string>();
  const trace: unknown[] = [];
  const log = (what: unknown) => void trace.push(what);
  function fail(violation: string): void {
    violations.add(violation);
    log({ violation });
  }
  const scene: Scene = {
    dice,
    market,
    records: stage.records,
    consent: { cards: new Map(), tickets: new Map(), flattens: [], halted: false },
    now: clock.now,
    fail,
    note: (sight) => void sights.add(sight),
  };
  for (const account of market.accounts) account.watch({ transmitted: (sent) => log({ [account.name]: sent }) });
  const audit = startAudit(scene, stage.lastChange, log);

  stage.reset();
  const { connect, settle, close } = await stage.openRoute(market.accounts, dice);
  let ids = 0;
  const app = crashableApp({
    ...stage,
    clock,
    newId: (prefix) => `${prefix}_${++ids}`,
    connect(accountId, life) {
      const broker = connect(market.account(accountId), life);
      return defect.broker?.(broker) ?? broker;
    },
    wrapHandlers: defect.handlers,
    onCommit: audit.committed,
    onError: (what) => fail(`logged: ${what}`),
    onAnswer(name, outcome) {
      if ('error' in outcome && outcome.error.code === 'invalid_input') fail(`${name}: ${outcome.error.message}`);
      log({ answered: name, ...('error' in outcome && outcome) });
    },
  });
  const [agents, trader, world] = [agentsIn(scene, app), traderIn(scene, app), outsideWorld(scene)] as const;

  /** Lets everything run that can. A dead app is started again, at once or after the next prices. */
  async function pause(mayStayDown = true): Promise<void> {
    await settle();
    while (app.isDead() && !(mayStayDown && dice.chance(0.3))) {
      log('restart');
      app.bury();
      app.start();
      await settle();
    }
  }

  async function tick(ms: number, stir: () => void, cutOff?: Account): Promise<void> {
    for (const account of market.accounts) account.changeWeather(account === cutOff);
    clock.sleep(ms);
    stir();
    for (const account of market.accounts) account.tick();
    log({ second: (clock.now() - START) / 1000, accounts: market.accounts.map((account) => account.describe()) });
    const checks = audit.ticking();
    for (const account of market.accounts) account.notify();
    await clock.advance(0);
    await settle();
    if (!app.isDead()) for (const check of checks) check();
    await pause(dice.isStormy());
  }

  async function storm(): Promise<void> {
    const upheaval = dice.habit === 'anything' ? 0.6 : 0.25;
    const gapAt = dice.chance(upheaval) ? dice.between(1, 3) : null;
    const flattenAt = dice.chance(upheaval) ? dice.between(1, 4) : null;
    const changeShare = dice.habit === 'netting' ? 0.4 : 0.7;
    const answers = dice.chance(0.6);
    for (let round = 0; round < ROUNDS; round++) {
      const { halted, flattens } = scene.consent;
      if (dice.strikes('crash')) app.crashAfter(dice.between(1, 30));
      if (halted && dice.chance(0.3)) void trader.resume();
      if (round < 2 || dice.chance(halted ? 0.15 : 0.6)) agents.propose(round > 1 && dice.chance(changeShare));
      else if (dice.chance(0.3)) trader.useTicket();
      await pause();
      trader.decideCards();
      if (dice.chance(0.7)) await pause();
      const isSending = market.accounts.some((account) => account.isHoldingUp());
      if (dice.chance(isSending ? 0.15 : 0.01)) void agents.halt();
      if (round === flattenAt || (flattens.length > 0 && dice.chance(0.2))) void trader.flatten();
      else if (flattens.length > 0 && dice.chance(0.05)) void trader.callOffFlatten();
      if (answers && dice.chance(0.5)) trader.answerForUnknowns();
      await pause();
      await tick(dice.pick([1000, 3000, 6000, 20_000]), () => {
        world.stir();
        if (round !== gapAt) return;
        world.gap();
        if (dice.strikes('crash at a gap')) app.crashAfter(dice.between(1, 16));
      });
    }
  }

  /** Time passes until nothing is owed, and what still is owed then is a violation. */
  async function calmDown(traderAnswers: boolean, cutOff?: Account): Promise<void> {
    const isAtRest = (account: Account) => !account.isHoldingUp() && (account === cutOff || !account.isOffline());
    for (let ticks = 0; ; ticks++) {
      if (traderAnswers) trader.answerForUnknowns();
      await pause(false);
      const isOver = market.accounts.every(isAtRest) && audit.owed(traderAnswers).length === 0;
      if (isOver || ticks === MOST_CALM_TICKS) break;
      await tick(CALM_TICK_MS, () => {}, cutOff);
    }
    for (const violation of audit.owed(traderAnswers)) fail(violation);
  }

  app.start();
  await storm();
  const cutOff = !dice.calm && dice.chance(0.15) ? market.follower : undefined;
  dice.endStorm();
  app.crashAfter(Number.POSITIVE_INFINITY);
  await pause(false);
  await tick(CALM_TICK_MS, () => {}, cutOff);
  await calmDown(false, cutOff);
  await calmDown(true);
  app.end();
  await close();

  const orders = market.leader.transmissions.length + market.follower.transmissions.length;
  return { violations: [...violations], met: [...dice.struck, ...sights], orders, trace };
}
