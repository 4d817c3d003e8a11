import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as settle } from 'node:timers/promises';
import type { OperationName } from '#shared/catalogue';
import { PRACTICE_ACCOUNT_ID } from '#shared/trading';
import { trader } from '../../src/main/app/api/callers';
import { manualClock } from '../support/manual-clock';
import { DAILY_LOSS_PERCENT, MULTIPLIER, openMarket, PAIRS, SESSION_ID, START } from './accounts';
import { crashableApp } from './app/crashable-app';
import { memoryDatabase } from './app/database';
import { recordsIn } from './app/records';
import { connectDirectly, directRoute } from './broker/direct-route';
import { diceFor } from './dice';

export const WINDOW = trader('window');

export type Stage = Awaited<ReturnType<typeof setStage>>;

function fail(what: string): never {
  throw new Error(`The simulation could not be set up. ${what}`);
}

/** What every seed starts from: two funded accounts that flatten at a breach, and a live session that one copies. */
export async function setStage(folder: string, { shortcuts = true, openRoute = directRoute } = {}) {
  const database = memoryDatabase({ shortcuts });
  const databasePath = join(folder, 'app.db');
  const clock = manualClock(START);
  const { accounts, leader, follower, account } = openMarket(diceFor(0), clock.now);
  const counts: Record<string, number> = {};
  const app = crashableApp({
    database,
    databasePath,
    clock,
    newId(prefix) {
      counts[prefix] = (counts[prefix] ?? -1) + 1;
      return `${prefix}_${counts[prefix]}`;
    },
    connect: (id, life) => connectDirectly(account(id) ?? leader, life),
    onCommit() {},
    onError: fail,
    onAnswer: (name, outcome) => 'error' in outcome && fail(`${name}: ${JSON.stringify(outcome)}`),
  });
  const call = (name: OperationName, input: object) => app.call(WINDOW, name, input);

  const core = app.start();
  await settle();
  for (const { name } of accounts) {
    const login = { broker: 'mt5', server: name, login: '1', binding: { path: name } } as const;
    core.accounts.add(WINDOW.actor, { name, label: 'funded', currency: 'USD', ...login });
  }
  core.accounts.change(WINDOW.actor, 'archived', PRACTICE_ACCOUNT_ID, { archivedAt: START });
  core.sessions.create(WINDOW.actor, {
    name: 'Simulated',
    kind: 'external',
    mode: 'live',
    accountId: leader.id,
    symbol: PAIRS[0],
    otherSymbols: PAIRS.slice(1),
    dataPackageId: null,
    instructions: '',
  });

  const unpooled = { max_daily_loss_percent: null, max_open_positions: null, max_risk_per_trade_percent: null };
  await call('update_risk_settings', unpooled);
  for (const { id: account_id } of accounts) {
    await call('update_risk_settings', { account_id, max_daily_loss_percent: DAILY_LOSS_PERCENT });
    await call('set_protections', { account_id, on_breach: 'flatten', before_news: 'nothing' });
  }
  const symbols = Object.fromEntries(PAIRS.map((pair) => [pair, pair + follower.suffix]));
  await call('set_followers', {
    session_id: SESSION_ID,
    followers: [{ account_id: follower.id, sizing: 'multiplier', multiplier: MULTIPLIER, symbols }],
  });
  await call('start_session', { session_id: SESSION_ID });
  await settle();
  app.end();

  database.keep();
  const standing = readFileSync(`${databasePath}.standing`);
  const records = recordsIn(database);
  return {
    database,
    databasePath,
    records,
    openRoute,
    lastChange: records.changesAfter(0).at(-1)?.seq ?? 0,
    reset(): void {
      database.restore();
      writeFileSync(`${databasePath}.standing`, standing);
    },
  };
}
