import { mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import type { Instruction } from '#engine/fills/instructions';
import type { Levels, Order } from '#engine/holdings';
import { addOnFolder } from '../../../src/main/markets/brokers/ninjatrader/add-on';
import { createLink, type Link } from '../../../src/main/markets/brokers/ninjatrader/link';
import { createNinjaTraderBroker } from '../../../src/main/markets/brokers/ninjatrader/ninjatrader-broker';
import { memoryDatabase } from '../../simulation/app/database';
import { manualClock } from '../../support/manual-clock';
import { leftOf } from './broker/book';
import type { Request } from './broker/broker';
import { NinjaTrader } from './platform';

export const MES = 'MES 03-26';
const MOST_TESTS = 50;
const STEP_MS = 100;

const BUY: Order = {
  ...{ symbol: MES, side: 'buy', type: 'market', volume: 2, price: null },
  ...{ stopLoss: 5990, takeProfit: 6020, expiresAt: null },
};

/** The adapter and the add-on with no app around them. A file's tests share one NinjaTrader, and each has an account. */
export function shareBench() {
  const clock = manualClock(Date.parse('2026-01-14T15:00:00Z'));
  const errors: unknown[] = [];
  const log = { info() {}, warn() {}, error: (entry: unknown) => void errors.push(entry) };
  const accounts = Array.from({ length: MOST_TESTS }, (_, place) => {
    return { name: `Funded ${place}/ü`, cash: 100_000, provider: 'Provider31' as const };
  });
  const nt = new NinjaTrader({ clock, accounts });
  mkdirSync(addOnFolder(nt.userFolder), { recursive: true });
  const usualConduct = { ...nt.broker.conduct };
  const { db } = memoryDatabase({ shortcuts: false });
  let link: Link | string = 'The app is off.';
  let used = 0;

  /** Gives both sides a moment of real time, after telling NinjaTrader what the clock says. */
  async function breathe(): Promise<void> {
    await nt.ask('ReportItems', { account: accounts[0]?.name, items: {} });
    await sleep(20);
  }

  const untilOnline = () => vi.waitUntil(() => (link as Link).status().state === 'online', 30_000);

  async function appOn(): Promise<void> {
    link = createLink({ clock, log, userFolder: nt.userFolder });
    await untilOnline();
  }

  async function appOff(): Promise<void> {
    const closing = link;
    link = 'The app is off.';
    if (typeof closing !== 'string') await closing.close();
  }

  beforeAll(() => nt.launch().then(appOn));
  afterAll(() => appOff().then(() => nt.stop()));

  return async function bench() {
    const account = accounts[used++]?.name as string;
    const [book, { conduct }] = [nt.book(account), nt.broker];
    const notices: string[] = [];
    const broker = createNinjaTraderBroker({
      ...{ clock, log, db, account, link: () => link, currency: () => 'USD', commission: () => null },
      onNotice: ({ severity, title }) => void notices.push(`${severity}: ${title}`),
    });
    onTestFinished(async () => {
      await broker.close();
      Object.assign(conduct, usualConduct);
      if (!nt.isConnected) await nt.restart();
      if (typeof link === 'string') await appOn();
      for (const order of book.working().filter(({ name }) => !/^cs:(stop|target)/.test(name)))
        nt.broker.cancelByHand(order, account);
      if (held() !== 0) byHand({ action: held() > 0 ? 'Sell' : 'Buy', quantity: Math.abs(held()) });
      await vi.waitFor(() => expect(resting()).toEqual([]), 5000);
      expect([errors.splice(0), nt.misuse.splice(0)]).toEqual([[], []]);
    });
    await untilOnline();
    nt.quote('MES', 6000);
    await breathe();

    let tags = 0;
    const send = (instruction: Instruction, worstPrice: number | null = null, tag = `t${used}-${++tags}`) =>
      broker.sender.send(instruction, { tag, login: `NinjaTrader/${account}`, worstPrice, veto: () => null });
    const held = () => book.position('MES').signed;
    const byHand = (terms: Parameters<typeof nt.broker.placeByHand>[1]) => nt.broker.placeByHand('MES', terms, account);
    /** What works at the broker, such as `stop 2 at 5990`. */
    const resting = () =>
      book
        .working()
        .map((order) => `${order.name.split(':')[1] ?? 'foreign'} ${leftOf(order)} at ${order.limit || order.stop}`)
        .sort();

    async function pass(ms: number): Promise<void> {
      for (let passed = 0; passed < ms; passed += 5 * STEP_MS) {
        clock.sleep(5 * STEP_MS);
        await breathe();
        await broker.reader.deals(0).catch(() => null);
      }
    }

    return {
      ...{ nt, clock, book, conduct, account, notices, send, held, byHand, resting, pass, appOn, appOff, untilOnline },
      ...broker,
      state: broker.reader.state,
      deals: () => broker.reader.deals(0),
      buy: (order: Partial<Order> = {}, worstPrice?: number) => send({ kind: 'open', ...BUY, ...order }, worstPrice),
      close: (ticket: string, volume: number) => send({ kind: 'close', ticket, symbol: MES, volume }),
      modify: (ticket: string, change: Partial<Levels & Pick<Order, 'price' | 'targets'>>) =>
        send({ kind: 'modify', ticket, symbol: MES, price: null, stopLoss: 5990, takeProfit: 6020, ...change }),
      rests: (...orders: string[]) => expect.poll(resting, { timeout: 5000, interval: 10 }).toEqual(orders.sort()),
      holds: (contracts: number) => expect.poll(held, { timeout: 5000, interval: 10 }).toBe(contracts),

      /** Gives the ticket once the exits rest. */
      async open(order: Partial<Order> = {}): Promise<string> {
        const result = await send({ kind: 'open', ...BUY, ...order });
        if (result.outcome !== 'done') throw new Error(result.message);
        await broker.reader.state();
        return result.ticket;
      },

      /** Holds back the requests that `picks`, until `release`. */
      delay(picks: (request: Request) => boolean) {
        const waiting: (() => void)[] = [];
        conduct.carries = (request, arrive) => void (picks(request) ? waiting.push(arrive) : arrive());
        return {
          reached: (count = 1) => expect.poll(() => waiting.length, { interval: 10 }).toBeGreaterThanOrEqual(count),
          release() {
            conduct.carries = usualConduct.carries;
            for (const arrive of waiting.splice(0)) arrive();
          },
        };
      },

      /** Keeps some kinds of report from NinjaTrader, until they are released. */
      holdBack(...kinds: string[]) {
        const late: (() => void)[] = [];
        conduct.delivers = ({ type }, arrive) => void (kinds.includes(type) ? late.push(arrive) : arrive());
        return {
          releaseFirst: () => late.shift()?.(),
          release() {
            conduct.delivers = usualConduct.delivers;
            for (const arrive of late.splice(0)) arrive();
          },
        };
      },
    };
  };
}
