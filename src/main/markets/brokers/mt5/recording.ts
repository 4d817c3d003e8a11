import type { Instruction } from '#engine/fills/instructions';
import type { EpochMs, Price } from '#shared/units';
import type { BrokerSender } from '../broker';
import { type Failure, TerminalError } from './failures';
import type { Call, InOneTurn, Methods } from './protocol';

const ORDERS_KEPT = 20;

/** One call of the sidecar. A failure's words are left out, since they can hold a path or a login. */
export interface Exchange {
  method: keyof Methods;
  params: Record<string, unknown>;
  result?: unknown;
  failure?: Omit<Failure, 'message'>;
}

/** An instruction, and what the terminal said up to its answer to the order. */
export interface SentOrder {
  at: EpochMs;
  instruction: Instruction;
  worstPrice: Price | null;
  exchanges: Exchange[];
}

/** The same `call`, which also adds to `exchanges`. */
export const recorded =
  (call: Call, exchanges: Exchange[]): Call =>
  async (method, params) => {
    try {
      const result = await call(method, params);
      exchanges.push({ method, params, result });
      return result;
    } catch (error) {
      const { kind, code } = error instanceof TerminalError ? error.failure : ({ kind: 'failed', code: 0 } as const);
      exchanges.push({ method, params, failure: { kind, code } });
      throw error;
    }
  };

/** Keeps the latest orders in memory, so that a transcript can show one that has already gone wrong. */
export function rememberOrders(inOneTurn: InOneTurn, now: () => EpochMs, senderOn: (turn: InOneTurn) => BrokerSender) {
  let latest: SentOrder[] = [];
  const sender: BrokerSender = {
    async send(instruction, terms) {
      const order: SentOrder = { at: now(), instruction, worstPrice: terms.worstPrice, exchanges: [] };
      const recording: InOneTurn = (work) => inOneTurn((call) => work(recorded(call, order.exchanges)));
      const result = await senderOn(recording).send(instruction, terms);
      if (order.exchanges.at(-1)?.method === 'send') latest = [...latest, order].slice(-ORDERS_KEPT);
      return result;
    },
  };
  return { sender, latestOrders: () => latest };
}
