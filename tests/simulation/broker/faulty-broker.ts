import type { Instruction } from '#engine/fills/instructions';
import type { AccountState, SendResult, SendTerms } from '../../../src/main/markets/brokers/broker';
import type { Dice } from '../dice';
import { openBook, SPREAD, type Terms } from './book';
import { dealerOn, type Transmission } from './dealer';
import { contractOf, stateOf, toPrice } from './statement';

const DELIVERY_FAULTS = ['lost request', 'lost reply', 'late reply', 'late execution'] as const;
const TIMED_OUT: SendResult = { outcome: 'unknown', message: 'Timed out.' };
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
  let linesWhenFrozen = 0;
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

  async function transmit(
    instruction: Instruction,
    { tag, worstPrice }: Pick<SendTerms, 'tag' | 'worstPrice'>,
  ): Promise<SendResult> {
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

  /** Runs `read` now, or at the next tick. */
  const slowly = <T>(read: () => T): T | Promise<T> => (dice.strikes('slow read') ? nextTick().then(read) : read());

  return {
    book,
    netting,
    transmissions,
    /** What it answers to whoever has reached it. */
    counter: {
      contracts,
      now,
      slowly,
      transmit,
      state: () => frozenState ?? stateOf(book, netting),
      /** How much of the history the state reflects. Either can lag behind the other. */
      linesInState: () => (frozenState ? linesWhenFrozen : book.lines.length),
      lines: () => book.lines.slice(0, frozenLines ?? undefined),
      quote: (symbol: string) => ({
        bid: toPrice(bidOf(symbol)),
        ask: toPrice(bidOf(symbol) + SPREAD),
        time: now() - (weather.stale ? 120_000 : 0),
      }),
      onNotice(next: typeof listener): void {
        listener = next;
      },
    },
    /** The app hands an instruction to the adapter, which may take until the next tick to start on it. */
    hand(instruction: Instruction, sendTerms: SendTerms): Promise<void> | null {
      for (const onlooker of onlookers) onlooker.handed?.(instruction, sendTerms);
      return dice.strikes('slow adapter') ? nextTick() : null;
    },
    show(state: AccountState): AccountState {
      for (const onlooker of onlookers) onlooker.shown?.(state);
      return state;
    },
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
      if (!lasts(frozenState)) {
        frozenState = dice.strikes('lagging positions') ? stateOf(book, netting) : null;
        linesWhenFrozen = book.lines.length;
      }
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
