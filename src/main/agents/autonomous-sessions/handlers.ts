import type { HandlersFor } from '#shared/catalogue';
import type { CycleRow, cycleOperations } from '#shared/catalogue/cycles';
import { toIso } from '#shared/units';
import { pageOf } from '../../platform/db/paging';
import type { Trading } from '../../trading/orders/orders';
import type { Sessions } from '../../trading/sessions/sessions';
import type { CycleStore } from './cycle-store';
import { outcomesOf } from './outcomes';
import type { Cycle } from './tables';
import { decisionView, transcriptPage } from './views';

interface Needs {
  sessions: Sessions;
  trading: Pick<Trading, 'requests'>;
  cycles: CycleStore;
}

export function cycleHandlers({ sessions, trading, cycles }: Needs): HandlersFor<typeof cycleOperations> {
  function rowOf(cycle: Cycle): CycleRow {
    const { decision, wake } = cycle;
    return {
      id: cycle.id,
      session_id: cycle.sessionId,
      status: cycle.status,
      market_time: toIso(cycle.marketTime),
      feed: cycle.feed,
      mode: cycle.mode,
      woken_by: cycle.wokenBy,
      saw: cycle.saw,
      ...decisionView(decision, wake, cycle.revisions),
      outcomes: outcomesOf(cycle, trading.requests),
      problem: cycle.problem,
      model: cycle.attempts.at(-1)?.model ?? null,
      cost_usd: cycle.costUsd,
    };
  }

  return {
    list_cycles({ session_id, ...request }) {
      const session = sessions.get(session_id);
      const page = pageOf('cycles', cycles.page(session_id, request), request, rowOf);
      const none = session.autopilot ? [] : [`Only autonomous sessions have cycles, and this one is ${session.kind}.`];
      return { ...page, today: cycles.today(session), notes: [...page.notes, ...none] };
    },

    get_cycle({ cycle_id, include_transcript, offset }) {
      const cycle = cycles.get(cycle_id);
      const { attempts, revisions } = cycle;
      return {
        cycle: { ...rowOf(cycle), started_at: toIso(cycle.startedAt), attempts, revisions },
        ...transcriptPage(include_transcript ? cycles.transcript(cycle_id) : null, offset),
      };
    },

    get_cycle_transcript: ({ cycle_id }) => ({ transcript: cycles.transcript(cycles.get(cycle_id).id) }),
  };
}
