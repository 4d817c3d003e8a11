import type { CallContext } from '#shared/catalogue';
import { isFinal } from '#shared/request-states';
import { MINUTE_MS, SECOND_MS } from '#shared/units';
import type { Uses } from '../../../platform/events/foundation';
import { within } from '../../../platform/runtime/clock';
import type { RequestStore } from '../requests/store';
import type { TradeRequest } from '../requests/tables';
import type { Gate } from './gate';

/** How long a caller waits, whatever it asked for, once only the broker's answer is missing. */
const BROKER_WAIT_MS = 10 * SECOND_MS;
/** Longer than any adapter waits for its broker. */
const LONGEST_SENDING_MS = 5 * MINUTE_MS;

const hasOutcome = ({ status }: TradeRequest) => isFinal(status) || status === 'unknown';

export type Waiting = ReturnType<typeof createWaiting>;

export function createWaiting({
  changes,
  clock,
  requests,
  gate,
}: Uses<'changes' | 'clock'> & { requests: RequestStore; gate: Gate }) {
  /** For each request at the gate: how many callers wait for it, and whether one has been given its id. */
  const audiences = new Map<string, { waiting: number; told: boolean }>();
  const waits = new Set<() => void>();

  changes.on('request.', ({ action, subjectId }) => {
    if (action === 'request.awaiting_approval') audiences.set(subjectId, { waiting: 0, told: false });
    else audiences.delete(subjectId);
  });

  /** Resolves with the request once `ready` holds, the time is up or the caller has gone. */
  function until(id: string, ready: (request: TradeRequest) => boolean, waitMs: number, signal?: AbortSignal) {
    const request = requests.get(id);
    if (ready(request) || waitMs <= 0 || signal?.aborted) return Promise.resolve(request);
    return new Promise<TradeRequest>((resolve) => {
      const stopTimer = clock.after(waitMs, finish);
      const stopListening = changes.on('request.', ({ subjectId }) => {
        if (subjectId === id && ready(requests.get(id))) finish();
      });
      signal?.addEventListener('abort', finish);
      waits.add(finish);
      function finish() {
        stopTimer();
        stopListening();
        signal?.removeEventListener('abort', finish);
        waits.delete(finish);
        resolve(requests.get(id));
      }
    });
  }

  async function outcome(id: string, seconds: number, signal?: AbortSignal): Promise<TradeRequest> {
    const request = await until(id, hasOutcome, seconds * SECOND_MS, signal);
    return request.status === 'awaiting_approval' ? request : until(id, hasOutcome, BROKER_WAIT_MS, signal);
  }

  return {
    outcome,

    /** For the app's own exits, which have no caller to hurry: a slow broker is not a failure. */
    answered: (id: string): Promise<TradeRequest> => until(id, hasOutcome, LONGEST_SENDING_MS),

    /** Waits for work at the brokers as long as a caller may be kept. The work goes on after that. */
    forBrokers: <T>(work: Promise<T>, waitMs = BROKER_WAIT_MS) => within(clock, waitMs, work),

    /** For the caller that made or joined a request. One that nobody can ever ask about is withdrawn. */
    async asRequester(id: string, seconds: number, { actor, signal }: CallContext): Promise<TradeRequest> {
      const audience = audiences.get(id) ?? { waiting: 0, told: true };
      audience.waiting++;
      const request = await outcome(id, seconds, signal);
      audience.waiting--;
      audience.told ||= !signal.aborted;
      return audience.told || audience.waiting > 0 ? request : gate.withdraw(actor, id);
    },

    close(): void {
      for (const finish of [...waits]) finish();
    },
  };
}
