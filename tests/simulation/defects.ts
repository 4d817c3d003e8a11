import type { Broker, BrokerSender } from '../../src/main/markets/brokers/broker';
import type { Defect } from './run';

const sending = (wrap: (send: BrokerSender['send'], broker: Broker) => BrokerSender['send']): Defect => ({
  broker: (broker) => ({ ...broker, sender: { send: wrap(broker.sender.send, broker) } }),
});

/** Once a close has been answered, the app sees no more of the position, whatever was filled. */
const believingAPartialClose: Defect = {
  broker(broker) {
    const gone = new Set<string>();
    return {
      ...broker,
      reader: {
        ...broker.reader,
        async state() {
          const state = await broker.reader.state();
          return { ...state, positions: state.positions.filter(({ ticket }) => !gone.has(ticket)) };
        },
      },
      sender: {
        async send(order, terms) {
          const result = await broker.sender.send(order, terms);
          if (order.kind === 'close' && result.outcome === 'done' && result.volume !== order.volume)
            gone.add(order.ticket);
          return result;
        },
      },
    };
  },
};

const givingUpAfterALostClose = sending((send) => {
  const lost = new Set<string>();
  return async (order, terms) => {
    if (order.kind !== 'close') return send(order, terms);
    if (lost.has(order.ticket)) return { outcome: 'refused', message: 'An earlier close is unsettled.' };
    lost.add(order.ticket);
    const result = await send(order, terms);
    if (result.outcome !== 'unknown') lost.delete(order.ticket);
    return result;
  };
});

const joiningTheFirstFlatten: Defect = {
  handlers(handlers) {
    let first: ReturnType<typeof handlers.halt_and_flatten> | undefined;
    return { ...handlers, halt_and_flatten: (...call) => (first ??= handlers.halt_and_flatten(...call)) };
  },
};

const countingCredit: Defect = {
  broker: (broker) => ({
    ...broker,
    reader: {
      ...broker.reader,
      state: () => broker.reader.state().then((state) => ({ ...state, equity: state.equity + (state.credit ?? 0) })),
    },
  }),
};

/** Each stands outside the app, and makes it act as it would with the fault inside. */
export const DEFECTS: [name: string, noticedAs: RegExp, defect: Defect][] = [
  ['calling a partly filled close done', /done, but the broker still holds it/, believingAPartialClose],
  ['reporting a Flatten that left something', /Flatten on \w+ is reported, but/, believingAPartialClose],
  ['sending no close after one that was lost', /(Flatten|a protection) on \w+ has left/, givingUpAfterALostClose],
  ['joining a second Flatten to the first', /Flatten on \w+ has left/, joiningTheFirstFlatten],
  ['counting credit as profit', /a breach on \w+ went unnoticed/, countingCredit],
  [
    'allowing more slippage than the headroom',
    /passes the daily limit/,
    sending((send) => (order, terms) => {
      const further = order.kind === 'open' && order.side === 'buy' ? 0.0001 : -0.0001;
      return send(order, { ...terms, worstPrice: terms.worstPrice && terms.worstPrice + further });
    }),
  ],
  [
    'sending after Halt',
    /sent after Halt/,
    sending((send) => (order, terms) => send(order, { ...terms, veto: () => null })),
  ],
  [
    'sending again after a lost reply',
    /sent twice/,
    sending(
      (send) =>
        (...order) =>
          send(...order).then((result) => (result.outcome === 'unknown' ? send(...order) : result)),
    ),
  ],
  [
    'sending more than was approved',
    /not as approved/,
    sending(
      (send) => (order, terms) =>
        send(order.kind === 'open' ? { ...order, volume: order.volume + 0.01 } : order, terms),
    ),
  ],
];
