import type { HandlersFor } from '../../shared/catalogue';
import type { autopilotOperations, CycleRow } from '../../shared/catalogue/autopilot';
import { toIso } from '../../shared/units';
import { pageOf } from '../db/paging';
import type { Sessions } from '../sessions/sessions';
import type { Trading } from '../trading/trading';
import type { CycleStore } from './cycle-store';
import { outcomesOf } from './outcomes';
import type { Cycle } from './tables';

/** Keeps a result under 60 KB, even when the text takes three bytes a character. */
const TRANSCRIPT_PAGE = 14_000;
const LONGEST_REASONING = 4000;

interface Needs {
  sessions: Sessions;
  trading: Pick<Trading, 'requests'>;
  cycles: CycleStore;
}

export function cycleHandlers({ sessions, trading, cycles }: Needs): HandlersFor<typeof autopilotOperations> {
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
      action: decision?.action ?? null,
      reasoning: decision?.reasoning.slice(0, LONGEST_REASONING) ?? null,
      confidence: decision?.confidence ?? null,
      playbook: cycle.revisions.find(({ kind, id }) => kind === 'playbook' && id === decision?.playbook_id) ?? null,
      outcomes: outcomesOf(cycle, trading.requests),
      problem: cycle.problem,
      next_wake: decision && {
        at: toIso(wake.at),
        bar_close: wake.timeframe,
        price_above: wake.above,
        price_below: wake.below,
      },
      model: cycle.attempts.at(-1)?.model ?? null,
      cost_usd: cycle.costUsd,
    };
  }

  function transcriptPage(cycleId: string, offset: number) {
    const whole = cycles.transcript(cycleId);
    if (!whole) return { transcript: null, notes: [] };
    const text = `# System\n\n${whole.system}\n\n# Prompt\n\n${whole.prompt}\n\n# Answer\n\n${whole.answer ?? 'None.'}`;
    const end = offset + TRANSCRIPT_PAGE;
    const notes =
      end < text.length ? [`The transcript has ${text.length} characters. Pass offset ${end} for more.`] : [];
    return { transcript: text.slice(offset, end), notes };
  }

  return {
    list_cycles({ session_id, ...request }) {
      const session = sessions.get(session_id);
      const { items, next_cursor, notes } = pageOf(cycles.page(session_id, request), request, rowOf);
      const none = session.autopilot ? [] : [`Only autonomous sessions have cycles, and this one is ${session.kind}.`];
      return { cycles: items, today: cycles.today(session), next_cursor, notes: [...notes, ...none] };
    },

    get_cycle({ cycle_id, include_transcript, offset }) {
      const cycle = cycles.get(cycle_id);
      const { attempts, revisions } = cycle;
      return {
        cycle: { ...rowOf(cycle), started_at: toIso(cycle.startedAt), attempts, revisions },
        ...(include_transcript ? transcriptPage(cycle_id, offset) : { transcript: null, notes: [] }),
      };
    },

    get_cycle_transcript: ({ cycle_id }) => ({ transcript: cycles.transcript(cycles.get(cycle_id).id) }),
  };
}
