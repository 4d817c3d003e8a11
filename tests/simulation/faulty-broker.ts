import { NO_BARS } from '../../src/engine/bars';
import { type Book, equityOf, marginUsed, newBook } from '../../src/engine/fills/book';
import { execute, type Instruction } from '../../src/engine/fills/instructions';
import { applyMove } from '../../src/engine/fills/moves';
import type { SymbolSpec } from '../../src/engine/market';
import type { Random } from '../../src/engine/random';
import { floorToStep, snapPrice } from '../../src/engine/steps';
import { UTC } from '../../src/engine/zones';
import type { Broker, SendResult, SendTerms } from '../../src/main/brokers/broker';
import { PRACTICE_SYMBOLS, practiceContract } from '../../src/main/brokers/practice/specs';
import { AppError } from '../../src/shared/errors';

export const BROKER_FAULTS = [
  'lost request',
  'lost reply',
  'late reply',
  'late execution',
  'partial fill',
  'refusal',
  'lagging history',
  'stale quote',
  'disconnect',
] as const;
type BrokerFault = (typeof BROKER_FAULTS)[number];

const SEND_FAULTS = BROKER_FAULTS.slice(0, 6);
const CONTRACT = practiceContract(PRACTICE_SYMBOLS[0]?.spec as SymbolSpec, 1);
const SPREAD = 0.0001;
const NEVER = new Promise<never>(() => {});

interface Options {
  random: Random;
  now(): number;
  /** Counts a fault and says whether it happens. */
  strikes(fault: BrokerFault, chance: number): boolean;
}

/** A broker that lives outside the app, outlasts its crashes, and goes wrong in every way that a real one can. */
export function faultyBroker({ random, now, strikes }: Options) {
  const book = newBook(10_000_000);
  const received: { instruction: Instruction; tag: string }[] = [];
  const delayed: (() => void)[] = [];
  let bid = 1.1;
  let shown: Book | null = null;
  let stale = false;
  let offline = false;

  const quote = () => ({ bid, ask: snapPrice(bid + SPREAD, CONTRACT), time: now() - (stale ? 120_000 : 0) });
  const carryOut = (instruction: Instruction, tag: string) =>
    execute(book, instruction, { contract: CONTRACT, quote: quote(), time: now(), tag });

  async function send(instruction: Instruction, { tag }: SendTerms): Promise<SendResult> {
    received.push({ instruction, tag });
    if (offline) return { outcome: 'refused', message: 'Not connected.' };
    switch (SEND_FAULTS.find((fault) => strikes(fault, 0.07))) {
      case 'lost request':
        throw new Error('timed out');
      case 'lost reply':
        carryOut(instruction, tag);
        return { outcome: 'unknown', message: 'timed out' };
      case 'late reply': {
        const result = carryOut(instruction, tag);
        return new Promise((resolve) => delayed.push(() => resolve(result)));
      }
      case 'late execution':
        delayed.push(() => carryOut(instruction, tag));
        return { outcome: 'unknown', message: 'timed out' };
      case 'partial fill':
        return carryOut(
          'volume' in instruction ? { ...instruction, volume: floorToStep(instruction.volume / 2, 0.01) } : instruction,
          tag,
        );
      case 'refusal':
        return { outcome: 'refused', message: 'Requote.' };
      default:
        return carryOut(instruction, tag);
    }
  }

  return {
    book,
    received,
    bid: () => bid,

    /** A second passes: the price moves, what was held up arrives, and the weather changes. */
    tick(): void {
      bid = snapPrice(bid + (random() - 0.5) * 0.0012, CONTRACT);
      applyMove(book, CONTRACT, {
        time: now(),
        end: now(),
        open: bid,
        high: bid,
        low: bid,
        close: bid,
        spread: SPREAD,
      });
      for (const arrive of delayed.splice(0)) arrive();
      shown = strikes('lagging history', 0.25) ? (shown ?? structuredClone(book)) : null;
      stale = strikes('stale quote', 0.08);
      offline = strikes('disconnect', 0.08);
    },

    /** One run of the app's connection. Once that app has crashed, nothing that it calls happens or returns. */
    connect(isDead: () => boolean): Broker {
      function reach<T>(read: () => T): Promise<T> {
        if (isDead()) return NEVER;
        return offline
          ? Promise.reject(new AppError('unavailable', 'Not connected.'))
          : Promise.resolve(structuredClone(read()));
      }
      return {
        feed: {
          kind: () => 'broker',
          now,
          era: () => 'one',
          zone: () => UTC,
          symbols: async () => [CONTRACT],
          contract: async () => CONTRACT,
          quote: () => reach(quote),
          bars: async () => NO_BARS,
          moves: async () => [],
          subscribe: () => () => {},
        },
        reader: {
          historyMayLag: true,
          state: () =>
            reach(() => {
              const seen = shown ?? book;
              const [equity, margin] = [equityOf(seen), marginUsed(seen)];
              return {
                balance: seen.balance,
                equity,
                margin,
                freeMargin: equity - margin,
                positions: seen.positions,
                orders: seen.orders,
              };
            }),
          deals: (since) => reach(() => (shown ?? book).deals.filter(({ time }) => time >= since)),
        },
        sender: { send: (instruction, terms) => (isDead() ? NEVER : send(instruction, terms)) },
        offlineReason: () => (offline ? 'Not connected.' : null),
        close() {},
      };
    },
  };
}
