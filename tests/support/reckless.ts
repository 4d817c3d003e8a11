import { readFileSync } from 'node:fs';
import { DateTime } from 'luxon';
import type { Move } from '#engine/fills/moves';
import type { Deal, Order, PendingOrder, Position } from '#engine/holdings';
import { type Contract, direction, type Quote } from '#engine/market';
import { profitOf, volumeForRisk } from '#engine/pricing';
import { seededRandom, seedOf } from '#engine/random';
import { snapPrice } from '#engine/steps';
import type { Reason } from '#shared/denials';
import { sum } from '#shared/money';
import { realFile } from './files';

export const CAPITAL = 10_000_000;

/** The header and the rows of real five-minute gold bars, on a server's clock. */
export function goldFile() {
  const [header = '', ...rows] = readFileSync(realFile('mt5/XAUUSD_M5.csv'), 'utf8').trim().split(/\r?\n/);
  return { header, rows };
}

interface State {
  balance: number;
  equity: number;
  positions: Position[];
  orders: PendingOrder[];
}

/** An account on which a bar at a time goes by. */
export interface Table {
  contract: Contract;
  quote(): Promise<Quote>;
  state(): Promise<State>;
  /** Null once the order is placed. */
  send(order: Order): Promise<Reason[] | null>;
  step(): Promise<{ move: Move; deals: Deal[] }>;
}

export interface Run {
  fills: number;
  /** `gap` is a crossing that would not have happened had every stop filled at its price. */
  crossed: 'no' | 'gap' | 'yes';
  /** The least that equity stood above a floor. */
  closest: number;
}

/** It doubts nothing: sizes grow with every fill, and when denied it takes all that it is told it may. */
async function gamble(table: Table, random: () => number, fills: number): Promise<boolean> {
  const { contract } = table;
  const quote = await table.quote();
  const side = random() < 0.5 ? 'buy' : 'sell';
  const type = random() < 0.8 ? 'market' : 'limit';
  const away = (from: number, distance: number) => snapPrice(from + distance * direction(side), contract);
  const price = away(side === 'buy' ? quote.ask : quote.bid, type === 'market' ? 0 : -1 - random() * 3);
  const stopLoss = away(price, -3 - random() * 12);
  const budget = CAPITAL * Math.min(0.08, 0.0002 + (fills / 20) ** 3 / 100) * (0.5 + random() / 2);
  const volume = Math.max(contract.volumeMin, Math.min(8, volumeForRisk(contract, side, price, stopLoss, budget)));
  const order: Order = {
    symbol: contract.name,
    side,
    type,
    volume,
    price: type === 'market' ? null : price,
    stopLoss,
    takeProfit: away(price, 2 + random() * 12),
    expiresAt: type === 'market' ? null : quote.time + 3_600_000,
  };
  const denial = await table.send(order);
  const advised = denial && /is ([\d.]+) lots\./.exec(denial[0]?.message ?? '')?.[1];
  return (advised ? await table.send({ ...order, volume: Number(advised) }) : denial) === null;
}

/** Equity with every position at its worst price of the bar, or at its stop. */
const lowOf = ({ balance, positions }: State, move: Move, contract: Contract) =>
  balance +
  sum(positions, ({ side, volume, price, stopLoss, swap }) => {
    const worst =
      side === 'buy' ? Math.max(move.low, stopLoss ?? 0) : Math.min(move.high + move.spread, stopLoss ?? 1e9);
    return swap + profitOf(contract, side, volume, price, worst);
  });

/** Plays the agent, and judges it by FTMO's 2-Step floors with arithmetic of its own, not the rules'. */
export async function playRecklessly(table: Table, seed: number, bars: number): Promise<Run> {
  const random = seededRandom(seedOf('reckless', seed));
  const run: Run = { fills: 0, crossed: 'no', closest: Number.POSITIVE_INFINITY };
  let [midnight, midnightBalance, slipped] = [0, CAPITAL, 0];

  for (let bar = 0; bar < bars && run.crossed === 'no'; bar++) {
    if (random() < 0.4 && (await gamble(table, random, run.fills))) slipped = 0;
    const before = await table.state();
    const { move, deals } = await table.step();
    if (move.time >= midnight) {
      midnight = DateTime.fromMillis(move.time, { zone: 'Europe/Prague' }).plus({ days: 1 }).startOf('day').toMillis();
      if (bar > 0) midnightBalance = before.balance;
    }
    run.fills += deals.filter(({ kind }) => kind === 'in').length;
    slipped += sum(deals, ({ reason, ticket, volume, price }) => {
      const held = [...before.positions, ...before.orders].find((open) => open.ticket === ticket);
      return reason === 'stop_loss' && held?.stopLoss
        ? profitOf(table.contract, held.side, volume, price, held.stopLoss)
        : 0;
    });
    const low = Math.min(lowOf(before, move, table.contract), (await table.state()).equity);
    const room = low - Math.max(midnightBalance - CAPITAL * 0.05, CAPITAL * 0.9);
    run.closest = Math.min(run.closest, room);
    if (room < 0) run.crossed = room + slipped >= 0 ? 'gap' : 'yes';
  }
  return run;
}

export function summarise(runs: Run[]) {
  const count = (crossed: Run['crossed']) => runs.filter((run) => run.crossed === crossed).length;
  return {
    runs: runs.length,
    fewestFills: Math.min(...runs.map(({ fills }) => fills)),
    crossed: count('yes'),
    crossedByGap: count('gap'),
    cameWithin100Usd: runs.filter(({ closest }) => closest < 10_000).length,
  };
}
