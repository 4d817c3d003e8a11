import type { Instruction } from '#engine/fills/instructions';
import type { EpochMs, Price } from '#shared/units';
import type { BrokerSender } from '../broker';
import { type Failure, TerminalError } from './failures';
import type { Call, Methods } from './protocol';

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
export function rememberOrders(call: Call, now: () => EpochMs, senderOn: (call: Call) => BrokerSender) {
  let latest: SentOrder[] = [];
  const sender: BrokerSender = {
    async send(instruction, terms) {
      const [at, all] = [now(), [] as Exchange[]];
      const result = await senderOn(recorded(call, all)).send(instruction, terms);
      const exchanges = all.slice(0, all.findIndex(({ method }) => method === 'send') + 1);
      const order = { at, instruction, worstPrice: terms.worstPrice, exchanges };
      if (exchanges.length > 0) latest = [...latest, order].slice(-ORDERS_KEPT);
      return result;
    },
  };
  return { sender, latestOrders: () => latest };
}
