import type { Instruction } from '#engine/fills/instructions';
import { AppError } from '#shared/errors';
import type { AccountState, Broker, SendResult, SendTerms } from '../../../src/main/markets/brokers/broker';
import type { Dice } from '../dice';
import { openBook, SPREAD, type Terms } from './book';
import { dealerOn, type Transmission } from './dealer';
import { contractOf, dealOf, stateOf, toPrice } from './statement';

const DELIVERY_FAULTS = ['lost request', 'lost reply', 'late reply', 'late execution'] as const;
const TIMED_OUT: SendResult = { outcome: 'unknown', message: 'Timed out.' };
const NOT_CONNECTED = 'Not connected.';
const FAIR = { offline: false, stale: false, closed: false };

export interface Onlooker {
  /** The app has judged an instruction, and hands it to the adapter. */
  handed(instruction: Instruction, terms: SendTerms): void;
  transmitted(sent: Transmission): void;
  shown(state: AccountState): void;
}

interface Options {
  terms: Terms;
  symbols: readonly string[];
  netting: boolean;
  dice: Dice;
  now(): number;
  bidOf(symbol: string): number;
}

export type FaultyBroker = ReturnType<typeof faultyBroker>;

function notSimulated(): never {
  throw new Error('The simulated broker has no bars');
}

/** A broker that lives outside the app, outlasts its crashes, and goes wrong as a real one can. */
export function faultyBroker({ terms, symbols, netting, dice, now, bidOf }: Options) {
  const book = openBook(terms, netting, bidOf, now);
  const dealer = dealerOn(book, netting, dice);
  const contracts = symbols.map((name) => contractOf(name, terms));
  const transmissions: Transmission[] = [];
  const onlookers: Partial<Onlooker>[] = [];
  const heldUp: (() => void)[] = [];
  let listener = async () => {};
  let weather = FAIR;
  let frozenState: AccountState | null = null;
  let frozenLines: number | null = null;

  const nextTick = () => new Promise<void>((resolve) => heldUp.push(resolve));

  function answer(sent: Transmission): SendResult {
    sent.fate = 'nothing';
    if (weather.closed || dice.strikes('refusal')) return { outcome: 'refused', message: 'The market is closed.' };
    const { instruction: order } = sent;
    const isDeal = order.kind === 'close' || (order.kind === 'open' && order.type === 'market');
    if (!isDeal || !dice.strikes('requote')) return dealer.execute(sent);
    sent.fate = 'requoted';
    return { outcome: 'requoted', message: 'Requote.' };
  }

  async function transmit(instruction: Instruction, { tag, worstPrice }: SendTerms): Promise<SendResult> {
    const comment = dice.strikes('replaced comment') ? null : tag;
    const fault = DELIVERY_FAULTS.find(dice.strikes);
    const late = fault === 'late execution';
    const heard = fault === undefined || fault === 'late reply';
    const sent: Transmission = {
      instruction,
      tag,
      comment,
      worstPrice,
      late,
      heard,
      fate: 'on its way',
      filled: 0,
      reversed: 0,
    };
    for (const onlooker of onlookers) onlooker.transmitted?.(sent);
    transmissions.push(sent);
    if (fault === 'lost request') {
      sent.fate = 'nothing';
      throw new Error('Timed out.');
    }
    if (late) {
      let ticks = dice.between(1, 3);
      const arrive = () => void (--ticks > 0 ? heldUp.push(arrive) : answer(sent));
      heldUp.push(arrive);
      return TIMED_OUT;
    }
    const result = answer(sent);
    if (fault === 'late reply') await nextTick();
    return heard ? result : TIMED_OUT;
  }

  /** One run of the app's connection. Once that app has crashed, nothing that it calls happens or returns. */
  function connect(isDead: () => boolean): Broker {
    const never = new Promise<never>(() => {});
    const whileAlive = <T>(value: T) => (isDead() ? never : value);

    function reach<T>(read: () => T): Promise<T> {
      if (isDead()) return never;
      return weather.offline ? Promise.reject(new AppError('unavailable', NOT_CONNECTED)) : Promise.resolve(read());
    }

    function show(): AccountState {
      const state = frozenState ?? stateOf(book, netting);
      for (const onlooker of onlookers) onlooker.shown?.(state);
      return state;
    }

    async function send(instruction: Instruction, sendTerms: SendTerms): Promise<SendResult> {
      if (isDead()) return never;
      for (const onlooker of onlookers) onlooker.handed?.(instruction, sendTerms);
      if (dice.strikes('slow adapter')) await nextTick();
      if (isDead()) return never;
      const objection = weather.offline ? NOT_CONNECTED : sendTerms.veto();
      if (objection) return { outcome: 'refused', message: objection };
      return transmit(instruction, sendTerms).then(whileAlive);
    }

    return {
      feed: {
        kind: () => 'broker',
        now,
        era: () => 'one',
        zone: notSimulated,
        bars: notSimulated,
        moves: notSimulated,
        symbols: () => reach(() => contracts),
        async contract(symbol) {
          const contract = contracts.find(({ name }) => name === symbol);
          if (!contract) throw new AppError('not_found', `There is no symbol ${symbol}.`);
          return contract;
        },
        quote: (symbol) =>
          reach(() => ({
            bid: toPrice(bidOf(symbol)),
            ask: toPrice(bidOf(symbol) + SPREAD),
            time: now() - (weather.stale ? 120_000 : 0),
          })),
        subscribe(onTick) {
          listener = async () => (isDead() ? undefined : onTick());
          return () => {};
        },
      },
      reader: {
        historyMayLag: true,
        state: () => (dice.strikes('slow read') ? nextTick().then(() => reach(show)) : reach(show)),
        deals: (since) =>
          reach(() =>
            book.lines
              .slice(0, frozenLines ?? undefined)
              .map(dealOf)
              .filter(({ time }) => time >= since),
          ),
      },
      sender: { send },
      offlineReason: () => (weather.offline ? NOT_CONNECTED : null),
      close() {},
    };
  }

  return {
    book,
    netting,
    transmissions,
    connect,
    watch: (onlooker: Partial<Onlooker>) => void onlookers.push(onlooker),
    isOffline: () => weather.offline,
    isLagging: () => frozenState !== null || frozenLines !== null,
    isHoldingUp: () => heldUp.length > 0,
    /** Nothing keeps the app from seeing the book as it is. */
    isInPlainSight: () => !weather.offline && frozenState === null && frozenLines === null && heldUp.length === 0,
    describe: () => ({
      weather: { ...weather, netting, 'positions lag': frozenState !== null, 'history lags': frozenLines !== null },
      equity: book.equity(),
      held: book.held().map(({ id, open, resting, stop }) => ({ id, open, resting, stop })),
    }),

    /** Bad weather tends to last. A list that lags stands still from here on. */
    changeWeather(cutOff: boolean): void {
      const lasts = (now: unknown) => Boolean(now) && dice.isStormy() && dice.chance(0.5);
      frozenState = lasts(frozenState)
        ? frozenState
        : dice.strikes('lagging positions')
          ? stateOf(book, netting)
          : null;
      if (!lasts(frozenLines !== null)) frozenLines = dice.strikes('lagging history') ? book.lines.length : null;
      weather = {
        offline: cutOff || lasts(weather.offline) || dice.strikes('disconnect'),
        closed: lasts(weather.closed) || dice.strikes('closed market'),
        stale: dice.strikes('stale quote'),
      };
    },

    /** Prices have moved, and what was held up arrives. */
    tick(): void {
      dealer.followPrices();
      for (const arrive of heldUp.splice(0)) arrive();
    },

    /** Tells the app to look. */
    notify: () => void listener(),
  };
}
