import type { StepOutcome } from '#shared/catalogue/cycles';
import { OUTSIDE_MANDATE } from '#shared/mandate-terms';
import type { RequestStore } from '../../trading/orders/requests/store';
import type { TradeRequest } from '../../trading/orders/requests/tables';
import type { Cycle } from './tables';

export const orderKeyOf = (cycle: Cycle, step: number): string => `${cycle.orderKey}:${step}`;

/** The order path saves a key behind the kind of actor who gave it. */
export const cycleKeyOf = (request: TradeRequest): string | undefined => request.idempotencyKey?.split(':')[1];

export const NO_ORDER = {
  request_id: null,
  status: null,
  summary: 'No order',
  authority: null,
  note: null,
  trade_id: null,
};

/** Requests are found by their keys, so a cycle's record is right whenever the app may have stopped. */
export const outcomesOf = (cycle: Cycle, requests: Pick<RequestStore, 'withKey'>): StepOutcome[] =>
  cycle.steps.map((step, index) => {
    if ('refused' in step) return { ...NO_ORDER, reasons: [step.refused] };
    const request = requests.withKey(`agent:${orderKeyOf(cycle, index)}`);
    if (!request) return { ...NO_ORDER, reasons: ['It has not reached the order path.'] };
    return {
      request_id: request.id,
      status: request.status,
      summary: request.summary,
      reasons: [
        ...request.notes.filter((note) => note.startsWith(OUTSIDE_MANDATE)),
        ...request.reasons.map(({ message }) => message),
      ],
      authority: request.authority?.kind ?? null,
      note: request.note,
      trade_id: request.legs[0]?.tradeId ?? null,
    };
  });
