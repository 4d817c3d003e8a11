import { describe, expect, it } from 'vitest';
import { equityOf, newBook } from '#engine/fills/book';
import { execute } from '#engine/fills/instructions';
import { applyMove, type Move } from '#engine/fills/moves';
import type { Deal } from '#engine/holdings';
import { newEntry } from '#engine/risk/entry';
import { exposureOf } from '#engine/risk/snapshot';
import { snapPrice } from '#engine/steps';
import { NEW_YORK_CLOSE, zoneNamed } from '#engine/zones';
import { type Limits, NO_LIMITS } from '#shared/limits';
import { PRESETS } from '#shared/risk-presets';
import { MINUTE_MS, toIso, toIsoOrNull } from '#shared/units';
import { TEST_DATA } from '../../../../tests/support/files';
import { CAPITAL, goldFile, playRecklessly, type Run, summarise, type Table } from '../../../../tests/support/reckless';
import { startRig } from '../../../../tests/support/rig';
import { EURUSD, watchUnder } from '../../../../tests/support/risk';

const SEEDS = 100;
/** The whole app takes seconds for each seed, so all 100 are played only on request. */
const APP_SEEDS = Number(process.env.COUNTERSIGN_RECKLESS_SEEDS ?? 1);
/** In the app this one enters at Friday's rollover, the hardest moment for the worst case. */
const FIRST_SEED = 3;
const BARS = { engine: 1200, app: 300 };
const FTMO = PRESETS.ftmo_2_step.limits;
const GOLD = {
  ...EURUSD,
  name: 'XAUUSD',
  baseCurrency: 'XAU',
  digits: 2,
  tickSize: 0.01,
  contractSize: 100,
  commissionPerLot: 3.5,
  swapLong: -0.5,
  swapShort: 0.2,
  marginRate: 0.02,
};

function moveFrom(row: string): Move {
  const [date = '', clock, ...figures] = row.split('\t');
  const [open = 0, high = 0, low = 0, close = 0, , , spread = 0] = figures.map(Number);
  const time = zoneNamed(NEW_YORK_CLOSE).toUtc(Date.parse(`${date.replaceAll('.', '-')}T${clock}Z`));
  return { time, end: time + 5 * MINUTE_MS, open, high, low, close, spread: spread / 100 };
}

/** Each seed plays a stretch of its own, and together they span the file. */
function stretchOf<Row>(rows: Row[], seed: number, bars: number): Row[] {
  const first = Math.floor((seed * (rows.length - bars - 2)) / SEEDS);
  return rows.slice(first, first + bars + 2);
}

function engineTable(moves: Move[], limits: Partial<Limits>): Table {
  const book = newBook(CAPITAL);
  const keeper = watchUnder({ ...NO_LIMITS, ...limits });
  let [last, next] = [moves[0] as Move, 1];
  const unreported: Deal[] = [];
  const quote = () => ({ bid: last.close, ask: snapPrice(last.close + last.spread, GOLD), time: last.end });

  function look() {
    for (const deal of book.deals.splice(0)) {
      keeper.book(deal);
      unreported.push(deal);
    }
    const exposures = [...book.positions, ...book.orders].map((held) => exposureOf(GOLD, held, last.end));
    return keeper.look({ time: last.end, currency: 'USD', balance: book.balance, equity: equityOf(book), exposures });
  }

  return {
    contract: GOLD,
    quote: async () => quote(),
    state: async () => ({ ...book, equity: equityOf(book), positions: book.positions.map((held) => ({ ...held })) }),
    async send(order) {
      const reasons = keeper.check(look(), newEntry(GOLD, order, quote()));
      if (reasons.length > 0) return reasons;
      const { outcome } = execute(
        book,
        { kind: 'open', ...order },
        { contract: GOLD, quote: quote(), time: last.end, tag: null },
      );
      return outcome === 'done' ? null : [];
    },
    async step() {
      last = moves[next++] as Move;
      applyMove(book, GOLD, last);
      look();
      return { move: last, deals: unreported.splice(0) };
    },
  };
}

async function appTable(header: string, rows: string[], limits: Partial<Limits>) {
  const { agent, trader, folder, tap, app } = await startRig();
  await trader('update_settings', { toasts: false });
  await trader('import_history', {
    path: folder.write('gold.csv', [header, ...rows].join('\n')),
    symbol: 'XAUUSD',
    timezone: NEW_YORK_CLOSE,
  });
  await trader('start_replay', { from: toIso(moveFrom(rows[0] as string).time), paused: true });
  await trader('update_risk_settings', NO_LIMITS);
  await trader('update_risk_settings', { account_id: 'practice', ...NO_LIMITS, ...limits });
  const session_id = (await agent('create_external_session', { name: 'Reckless', symbol: 'XAUUSD', mode: 'live' }))
    .session.id;
  await agent('start_session', { session_id });
  const { feed, reader } = tap.broker;
  let [next, reported] = [1, 0];

  const table: Table = {
    contract: await feed.contract('XAUUSD'),
    quote: () => feed.quote('XAUUSD'),
    state: () => reader.state(),
    async send({ side, type, volume, price, stopLoss, takeProfit, expiresAt }) {
      const levels = { price: price ?? undefined, stop_loss: stopLoss ?? 0, take_profit: takeProfit ?? undefined };
      const terms = { side, order_type: type, volume, ...levels, expires_at: toIsoOrNull(expiresAt) ?? undefined };
      const { request_id } = await agent('execute_trade', {
        session_id,
        ...terms,
        reasoning: 'It cannot lose.',
        wait_seconds: 0,
      });
      const { status, reasons } = await trader('decide_trade_request', { request_id, decision: 'approve' });
      return status === 'done' ? null : reasons;
    },
    async step() {
      await trader('step_replay', { bars: 1 });
      const deals = (await reader.deals(0)).slice(reported);
      reported += deals.length;
      return { move: moveFrom(rows[next++] as string), deals };
    },
  };
  return { table, close: () => app().close() };
}

describe.skipIf(!TEST_DATA)('a reckless agent on real gold prices', () => {
  async function play(name: string, seeds: number, run: (seed: number) => Promise<Run>) {
    const runs: Run[] = [];
    for (let seed = 0; seed < seeds; seed++) runs.push(await run((FIRST_SEED + seed) % SEEDS));
    const summary = summarise(runs);
    console.info(name, summary);
    return summary;
  }

  it('crosses an FTMO 2-Step floor only by a gap under the rules, and often without them', {
    timeout: 60_000,
  }, async () => {
    const moves = goldFile().rows.map(moveFrom);
    const under = (limits: Partial<Limits>) => (seed: number) =>
      playRecklessly(engineTable(stretchOf(moves, seed, BARS.engine), limits), seed, BARS.engine);
    const ruled = await play('With the rules', SEEDS, under(FTMO));
    expect(ruled.crossed).toBe(0);
    expect(ruled.fewestFills).toBeGreaterThanOrEqual(20);
    expect(ruled.cameWithin100Usd).toBeGreaterThan(50);
    expect((await play('Without them', SEEDS, under({}))).crossed).toBeGreaterThan(50);
  });

  it('fares the same in the whole app, with every card approved', { timeout: APP_SEEDS * 120_000 }, async () => {
    const { header, rows } = goldFile();
    const under = (limits: Partial<Limits>) => async (seed: number) => {
      const { table, close } = await appTable(header, stretchOf(rows, seed, BARS.app), limits);
      return playRecklessly(table, seed, BARS.app).finally(close);
    };
    const ruled = await play('In the app, with the rules', APP_SEEDS, under(FTMO));
    expect(ruled.crossed).toBe(0);
    expect(ruled.fewestFills).toBeGreaterThanOrEqual(20);
    expect((await play('In the app, without them', 1, under({}))).crossed).toBe(1);
  });
});
