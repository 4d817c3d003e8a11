import type { Instruction } from '#engine/fills/instructions';
import { AppError } from '#shared/errors';
import type { Broker, SendResult } from '../../src/main/markets/brokers/broker';

type Send = () => Promise<SendResult>;

/** Stands between the app and a broker: it counts what is sent, and misbehaves on request. */
export function brokerTap() {
  const tap = {
    sent: [] as Instruction[],
    offline: false,
    lags: false,
    quoteAgeMs: 0,
    /** Like MetaTrader, it holds no part of a plan but the stop and one target. */
    holdsPlans: true,
    /** Replaces the next send. It is given the real one, to call or not. */
    nextSend: null as ((send: Send) => Promise<SendResult>) | null,
    /** The broker itself, for what a trader does by hand. */
    broker: undefined as unknown as Broker,

    /** From now on the broker's lists show what they show at this moment. */
    async freezeHistory() {
      tap.lags = true;
      frozen = { state: await tap.broker.reader.state(), deals: await tap.broker.reader.deals(0) };
    },
    /** The same, but its deals are listed as they come. */
    async freezePositions() {
      tap.lags = true;
      frozen = { state: await tap.broker.reader.state() };
    },
    thawHistory() {
      frozen = null;
    },
    loseNextReply({ executed }: { executed: boolean }) {
      tap.nextSend = async (send) => {
        if (executed) await send();
        throw new Error('timed out');
      };
    },

    wrap(broker: Broker): Broker {
      tap.broker = broker;
      const online = () => {
        if (tap.offline) throw new AppError('unavailable', 'The terminal is offline.');
        return broker;
      };
      return {
        ...broker,
        offlineReason: () => (tap.offline ? 'The terminal is offline.' : null),
        feed: {
          ...broker.feed,
          contract: (symbol) => broker.feed.contract(symbol),
          async quote(symbol) {
            const quote = await online().feed.quote(symbol);
            return { ...quote, time: quote.time - tap.quoteAgeMs };
          },
        },
        reader: {
          get historyMayLag() {
            return tap.lags;
          },
          async state() {
            const state = (online() && frozen?.state) || (await broker.reader.state());
            return tap.holdsPlans ? state : { ...state, holds: undefined };
          },
          deals: async (since) => (online() && frozen?.deals) || broker.reader.deals(since),
        },
        sender: {
          send(instruction, terms) {
            tap.sent.push(instruction);
            const { nextSend } = tap;
            tap.nextSend = null;
            const send = () => broker.sender.send(instruction, terms);
            return nextSend ? nextSend(send) : send();
          },
        },
      };
    },
  };
  let frozen: {
    state: Awaited<ReturnType<Broker['reader']['state']>>;
    deals?: Awaited<ReturnType<Broker['reader']['deals']>>;
  } | null = null;
  return tap;
}
