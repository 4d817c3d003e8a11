import type { Broker } from '../../../../src/main/markets/brokers/broker';
import { WINDOW } from '../../../simulation/stage';
import type { BookExecution } from '../broker/book';
import { authorityAudit } from './audit/authority';
import { exitsAudits } from './audit/exits';
import { goalsAudit } from './audit/goals';
import { ledgerAudit } from './audit/ledger';
import { targetsAudits } from './audit/targets';
import { outsideWorld, peopleIn } from './cast';
import { diceFor } from './dice';
import { TRADING_CALLS } from './relay';
import { openRig } from './rig';
import { ACCOUNTS, type Account, type Auditor, type Scene, SESSION_ID, START } from './scene';
import type { Stage } from './stage';
import { weatherOver } from './weather';

const ROUNDS = 12;
/** How time passes after each round. */
const PACES_MS = [[600], [100, 1100], [600, 1600, 3100], [600, 2100, 3100, 5100, 5100]];
/** Past the add-on's waits one by one, and then past the app's longest backoff. */
const CALM_MS = [
  600,
  2100,
  5100,
  11_000,
  31_000,
  600,
  5100,
  ...Array.from({ length: 6 }, () => [125_000, 2100, 5100]).flat(),
];
const LEAST_CALM_STEPS = 3;

/** Stands in for the add-on's source, or between the app and the adapter, to show that the audit notices. */
export interface Defect {
  install?: string[];
  broker?(broker: Broker): Broker;
}

/** One seed: an agent proposes, the trader decides, things go wrong, the weather clears, and the books are audited. */
export async function simulate(seed: number, stage: Stage, defect: Defect = {}) {
  const { records } = stage;
  const dice = diceFor(seed);
  const [violations, sights, trace] = [new Set<string>(), new Set<string>(), [] as unknown[]];
  const log = (what: unknown) => void trace.push(what);
  function fail(violation: string): void {
    if (!violations.has(violation)) log({ violation });
    violations.add(violation);
  }
  const auditors: Auditor[] = [];
  let [ids, seen, orders] = [0, stage.lastChange, 0];

  stage.reset();
  const rig = await openRig({
    ...stage,
    dice,
    log,
    install: defect.install,
    wrapBroker: defect.broker,
    newId: (prefix) => `${prefix}_${++ids}`,
    onError: (what) => fail(`logged: ${what}`),
    onCall(method, params) {
      if (TRADING_CALLS.includes(method)) for (const auditor of auditors) auditor.called?.(method, params);
    },
    onAnswer(name, outcome) {
      if ('error' in outcome && outcome.error.code === 'invalid_input') fail(`${name}: ${outcome.error.message}`);
      if ('error' in outcome) log({ answered: name, ...outcome });
    },
    onCommit() {
      for (const change of records.changesAfter(seen)) {
        seen = change.seq;
        const message = change.action === 'message.posted' ? records.message(change.subject) : null;
        const reasons = change.action.startsWith('request.') ? records.request(change.subject).reasons : undefined;
        log(message ?? { [change.action]: change.subject, reasons });
        for (const auditor of auditors) message ? auditor.posted?.(message) : auditor.changed?.(change);
      }
    },
  });
  const { clock, nt, relay, app } = rig;
  const accounts = ACCOUNTS.map((account): Account => ({ ...account, book: nt.book(account.name) }));
  const named = (name: string) => accounts.find((account) => account.name === name) as Account;
  const weather = weatherOver({
    ...{ nt, dice, clock, log },
    onQuit: relay.hangUp,
    onRequest(request) {
      log(request);
      if (request.type === 'submit') orders += request.orders.length;
      for (const auditor of auditors) auditor.requested?.(request, named(request.account));
    },
  });
  const scene: Scene = {
    ...{ dice, nt, accounts, records, fail },
    consent: { cards: new Map(), tickets: new Set(), flattened: new Set(), listed: [], halted: false },
    now: clock.now,
    isInPlainSight: weather.isClear,
    note: (sight) => void sights.add(sight),
  };
  const goals = goalsAudit(scene);
  auditors.push(goals.auditor, authorityAudit(scene, goals.hasBreached), ledgerAudit(scene));
  auditors.push(...exitsAudits(scene), ...targetsAudits(scene));
  for (const account of accounts) {
    account.book.watch((fill: BookExecution) => {
      log({ fill: fill.name, on: account.name, signed: fill.signed, price: fill.price, position: fill.position });
      for (const auditor of auditors) auditor.executed?.(fill, account);
    });
  }
  const [people, world] = [peopleIn(scene, app), outsideWorld(scene)];
  let isAppDown = false;

  /** Lets everything run that can. A dead app is started again, at once or after a while. */
  async function pause(): Promise<void> {
    await relay.settle();
    if (!app.isDead()) return;
    if (!isAppDown) await rig.stopApp();
    isAppDown = dice.isStormy() && dice.chance(0.6);
    log(isAppDown ? 'the app is down' : 'the app starts');
    if (isAppDown) return;
    app.bury();
    await rig.startApp();
  }

  async function step(ms: number, stir = world.repeatQuotes): Promise<void> {
    clock.sleep(ms);
    log({ second: (clock.now() - START) / 1000 });
    await weather.pass();
    stir();
    await nt.settle();
    await clock.advance(0);
    await pause();
    for (const auditor of auditors) auditor.rested?.();
  }

  async function storm(): Promise<void> {
    const [gapAt, flattenAt] = [0.2, 0.3].map((share) => (dice.chance(share) ? dice.between(2, ROUNDS - 1) : null));
    for (let round = 0; round < ROUNDS; round++) {
      // Mostly, people wait until the accounts are back.
      for (let waits = dice.pick([0, 4, 4, 4]); waits > 0 && !(nt.isConnected && relay.isUp()); waits--)
        await step(5100);
      if (weather.isClear() && relay.isUp() && dice.chance(0.5)) people.answerForUnknowns();
      await pause();
      weather.change();
      if (dice.strikes('app crash')) app.crashAfter(dice.between(1, 30));
      if (scene.consent.halted && dice.chance(0.5)) void people.resume();
      await pause();
      if (round < 2 || dice.chance(0.8)) people.propose(round > 0 && dice.chance(0.6));
      else people.useTicket();
      await pause();
      await step(20);
      people.decideCards();
      if (dice.chance(0.04)) people.halt();
      if (round === flattenAt) void people.flatten();
      await pause();
      if (dice.strikes('dropped link')) await relay.cutFor(dice.pick([0, 3000, 20_000]));
      for (const [index, ms] of dice.pick(PACES_MS).entries())
        await step(ms, index > 0 ? undefined : round === gapAt ? world.gap : world.stir);
    }
  }

  /** Time passes until nothing is owed, and what still is owed then is a violation. */
  async function calmDown(): Promise<void> {
    const owed = () => auditors.flatMap((auditor) => auditor.owed?.() ?? []);
    let calmSteps = 0;
    for (const ms of CALM_MS) {
      await step(ms);
      calmSteps = weather.isClear() && relay.isUp() ? calmSteps + 1 : 0;
      if (calmSteps >= LEAST_CALM_STEPS && owed().length === 0) return;
      if (calmSteps > LEAST_CALM_STEPS) people.answerForUnknowns();
      await pause();
    }
    for (const violation of owed()) fail(violation);
    log({ trades: records.trades() });
  }

  try {
    await rig.startApp();
    await step(600);
    await step(20);
    const followers = [{ account_id: 'acc_1', sizing: 'multiplier', multiplier: 0.5 }];
    if (dice.chance(0.3)) await rig.until(app.call(WINDOW, 'set_followers', { session_id: SESSION_ID, followers }));
    await storm();
    dice.endStorm();
    weather.change();
    app.crashAfter(Number.POSITIVE_INFINITY);
    await calmDown();
  } finally {
    await rig.close().catch((misuse: Error) => fail(misuse.message));
  }
  return { violations: [...violations], met: [...dice.struck, ...sights], orders, trace };
}
