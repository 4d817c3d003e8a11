import type { AccountState, Broker, BrokerSender } from '../../src/main/markets/brokers/broker';
import { requestOf } from './audit/permits';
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

const showing = (edit: (state: AccountState) => AccountState): Defect => ({
  broker: (broker) => ({ ...broker, reader: { ...broker.reader, state: () => broker.reader.state().then(edit) } }),
});

const countingCredit = showing((state) => ({ ...state, equity: state.equity + (state.credit ?? 0) }));

/** A close or a cancellation never leaves, and the app sees no more of its ticket. */
const pretendingTo = (kind: 'close' | 'cancel'): Defect => ({
  broker(broker) {
    const hidden = new Set<string>();
    const isShown = ({ ticket }: { ticket: string }) => !hidden.has(ticket);
    const hiding = showing(({ positions, orders, ...state }) => ({
      ...state,
      positions: positions.filter(isShown),
      orders: orders.filter(isShown),
    }));
    const send: BrokerSender['send'] = async (order, terms) => {
      if (order.kind !== kind) return broker.sender.send(order, terms);
      hidden.add(order.ticket);
      return { outcome: 'done', ticket: order.ticket, price: null, volume: 'volume' in order ? order.volume : null };
    };
    return hiding.broker?.({ ...broker, sender: { send } }) ?? broker;
  },
});

/** The app sees nothing of what a pending order fills. */
const overlookingAFill: Defect = {
  broker(broker) {
    const { state, deals } = broker.reader;
    const resting = new Map<string, AccountState['orders'][number]>();
    const reader: Broker['reader'] = {
      ...broker.reader,
      async state() {
        const shown = await state();
        for (const order of shown.orders) resting.set(order.ticket, order);
        return { ...shown, positions: shown.positions.filter(({ ticket }) => !resting.has(ticket)) };
      },
      deals: async (since) => (await deals(since)).filter(({ ticket }) => !resting.has(ticket ?? '')),
    };
    return { ...broker, reader };
  },
};

/** The app is told that each close was refused, and sees the position as it was before them. */
const forgettingACloseOfAPart: Defect = {
  broker(broker) {
    const closed = new Map<string, number>();
    const hiding = showing((state) => ({
      ...state,
      positions: state.positions.map((held) => ({ ...held, volume: closed.get(held.ticket) ?? held.volume })),
    }));
    const send: BrokerSender['send'] = async (order, terms) => {
      if (order.kind !== 'close') return broker.sender.send(order, terms);
      const held = (await broker.reader.state().catch(() => null))?.positions.find(
        ({ ticket }) => ticket === order.ticket,
      );
      if (held && !closed.has(held.ticket)) closed.set(held.ticket, held.volume);
      await broker.sender.send(order, terms);
      return { outcome: 'refused', message: 'Forgotten.' };
    };
    const deals: Broker['reader']['deals'] = async (since) =>
      (await broker.reader.deals(since)).filter(({ kind, tag }) => kind !== 'out' || !tag);
    return hiding.broker?.({ ...broker, reader: { ...broker.reader, deals }, sender: { send } }) ?? broker;
  },
};

/** An entry that follows its own request's close never leaves, and the app hears that it was filled. */
const pretendingToReverse = sending((send) => {
  const closing = new Set<string>();
  return async (order, terms) => {
    if (order.kind === 'close') closing.add(requestOf(terms.tag));
    const isDropped = order.kind === 'open' && closing.has(requestOf(terms.tag));
    return isDropped ? { outcome: 'done', ticket: terms.tag, price: null, volume: null } : send(order, terms);
  };
});

/** Each stands outside the app, and makes it act as it would with the fault inside. */
export const DEFECTS: [name: string, noticedAs: RegExp, defect: Defect][] = [
  ['calling a partly filled close done', /done, but the broker still holds it/, believingAPartialClose],
  ['reporting a Flatten that left something', /Flatten on \w+ is reported, but/, believingAPartialClose],
  ['sending no close after one that was lost', /(Flatten|a protection) on \w+ has left/, givingUpAfterALostClose],
  ['joining a second Flatten to the first', /Flatten on \w+ has left/, joiningTheFirstFlatten],
  ['leaving a sibling at the broker', /a sibling is left working with no alert/, pretendingTo('cancel')],
  ['overlooking the fill of an alternative', /two alternatives filled with no alert/, overlookingAFill],
  ['forgetting that a target was taken', /a target is taken twice/, forgettingACloseOfAPart],
  ['closing again what has been closed', /a close opened the opposite side/, forgettingACloseOfAPart],
  ['entering beside what was to be closed', /a reverse leaves both sides open/, pretendingTo('close')],
  ['calling a reverse done that only closed', /done, but it only closed/, pretendingToReverse],
  [
    'taking a netting account for a hedging one',
    /an entry would offset/,
    showing((state) => ({ ...state, netting: false })),
  ],
  [
    'moving a stop the wrong way',
    /a protection adds risk/,
    sending((send) => (order, terms) => send(order.kind === 'modify' ? { ...order, stopLoss: 0.5 } : order, terms)),
  ],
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
