import { SYSTEM } from '../../../shared/actor';
import { reason } from '../../../shared/denials';
import type { LegStatus, RequestStatus } from '../../../shared/request-states';
import type { RequestStore } from '../requests/store';
import type { TradeRequest } from '../requests/tables';

function statusOf({ accountId, legs }: TradeRequest): RequestStatus {
  const any = (status: LegStatus) => legs.some((leg) => leg.status === status);
  if (any('unknown')) return 'unknown';
  // "Done" must never leave an agent believing that something is closed when it is not. A copy that fails is a note.
  const leftOver = legs.some(
    ({ leg, status, reasons }) =>
      leg.accountId === accountId && status !== 'done' && reasons[0]?.code !== 'trade_changed',
  );
  if (any('done')) return leftOver ? 'failed' : 'done';
  return any('failed') ? 'failed' : 'denied';
}

/** Gives a request the status that its legs add up to, once none of them is still to be sent. */
export function conclude(requests: RequestStore, id: string, actor = SYSTEM): TradeRequest {
  const request = requests.get(id);
  const status = statusOf(request);
  if (status === request.status) return request;
  const { legs } = request;
  const done = legs.filter((leg) => leg.status === 'done');
  const short = done.filter(
    ({ leg: { instruction }, filledVolume }) =>
      'volume' in instruction && filledVolume !== null && filledVolume < instruction.volume,
  );
  const notes = [
    ...short.map(({ leg, filledVolume }) => `Only ${filledVolume} lots of ${leg.instruction.symbol} were filled.`),
    ...(done.length > 0 && done.length < legs.length
      ? [`${done.length} of ${legs.length} legs were carried out.`]
      : []),
  ];
  return requests.move(actor, id, status, {
    reasons: legs.flatMap(({ leg, reasons }) =>
      leg.accountId === request.accountId
        ? reasons
        : reasons.map(({ code, message }) => ({ code, message: `The copy on ${leg.login}: ${message}` })),
    ),
    notes: status === 'unknown' ? request.notes : [...request.notes, ...notes],
    reconciled: request.status === 'unknown',
  });
}

/** Ends a request whose sending was cut short. What had left may have arrived; what had not never will. */
export function abandon(requests: RequestStore, id: string): void {
  for (const { tag, status } of requests.get(id).legs) {
    if (status === 'sending') requests.amendLeg(tag, { status: 'unknown', reasons: [reason('reply_lost')] });
    if (status === 'waiting') requests.amendLeg(tag, { status: 'not_sent', reasons: [reason('interrupted')] });
  }
  conclude(requests, id);
}
