import { setImmediate as nextTurn } from 'node:timers/promises';
import { at } from '#engine/bars';
import type { CycleRow, Transcript, UsedRevision } from '#shared/catalogue/cycles';
import { toIso } from '#shared/units';
import { decisionForm } from '../../../agents/autonomous-sessions/cycle/form';
import { dayStart, withinHours } from '../../../agents/autonomous-sessions/cycle/hours';
import { type PastDecision, RECENT_DECISIONS, recall } from '../../../agents/autonomous-sessions/cycle/situation';
import { stepsOf } from '../../../agents/autonomous-sessions/cycle/steps';
import {
  FIRST_CAUSE,
  type Holdings,
  resolveWake,
  soonestWake,
  tradeCause,
  type Wake,
  wakeCause,
} from '../../../agents/autonomous-sessions/cycle/wake';
import { decisionView } from '../../../agents/autonomous-sessions/views';
import type { JobContext } from '../../../platform/jobs/jobs';
import { costOf } from '../../../platform/models/ai';
import { ModelFailure } from '../../../platform/models/failures';
import type { AutonomousSession } from '../../../trading/sessions/tables';
import type { Answers } from './answers';
import { holdingsOf, place, questionAt } from './desk';
import type { Stage } from './stage';

const BARS_PER_TURN = 2048;

interface Run {
  session: AutonomousSession;
  revisions: UsedRevision[];
  stage: Stage;
  answers: Answers;
  maxCycles: number;
  onCycle(cycle: Omit<CycleRow, 'id'>, transcript: Transcript): void;
}

/** What the last cycle left, in the prices and times that the model sees. */
interface Sleep {
  wake: Wake;
  holdings: Holdings;
  high: number;
  low: number;
}

/** Walks the bars and wakes the model as the live engine would. Gives the reason, if it ended before the last bar. */
export async function runCycles(run: Run, { signal, progress }: JobContext): Promise<string | null> {
  const { session, revisions, stage, answers, maxCycles } = run;
  const { simulation, tape, firstIndex, guise, feed, brief } = stage;
  const { hours, max_cycles_per_day } = session.autopilot;
  let recent: PastDecision[] = [];

  async function cycle(cause: string): Promise<Sleep | null> {
    const holdings = holdingsOf(simulation);
    const { situation, question, saw } = await questionAt(stage, cause, recent);
    const setting = {
      ...{ session_id: session.id, feed: feed.kind(), mode: 'virtual' as const },
      ...{ market_time: toIso(simulation.time), woken_by: cause, saw },
    };
    const answer = await answers.to(question, decisionForm(brief, situation)).catch((error: unknown) => {
      if (!(error instanceof ModelFailure)) throw error;
      const { message, attempts, text } = error;
      run.onCycle(
        {
          ...setting,
          ...decisionView(null, soonestWake(situation.now, brief), revisions),
          ...{ status: 'failed', problem: message, outcomes: [] },
          ...{ model: attempts.at(-1)?.model ?? null, cost_usd: costOf(attempts) },
        },
        { ...question, answer: text || null },
      );
      throw error;
    });
    if (!answer) return null;
    const { decision } = answer;
    const { now, quote } = situation;
    const outcomes = stepsOf(decision, brief, situation).map((step) => place(stage, step, decision.reasoning));
    const wake = resolveWake(decision.wake, brief, { now, bid: quote.bid, zone: guise.zone });
    // The reason for a denial may name a real price or date.
    const told = outcomes.map((each) => (stage.disguise && each.status ? { ...each, reasons: [] } : each));
    recent = [...recent, recall(now, decision, told)].slice(-RECENT_DECISIONS);
    run.onCycle(
      {
        ...decisionView(decision, { ...wake, at: wake.at - guise.shiftMs }, revisions),
        ...setting,
        ...{ status: 'decided', problem: null, outcomes, model: answer.model, cost_usd: answer.paidUsd },
      },
      { ...question, answer: answer.text },
    );
    return { wake, holdings, high: Number.NEGATIVE_INFINITY, low: Number.POSITIVE_INFINITY };
  }

  function causeAfter(index: number, sleep: Sleep): string | null {
    sleep.high = Math.max(sleep.high, guise.price(at(tape.bars.high, index)));
    sleep.low = Math.min(sleep.low, guise.price(at(tape.bars.low, index)));
    return tradeCause(sleep.holdings, holdingsOf(simulation)) ?? wakeCause(sleep.wake, feed.now(), sleep);
  }

  const cyclesByDay = new Map<number, number>();
  const count = tape.bars.time.length;
  let sleep: Sleep | null = null;
  let cycles = 0;
  for (let index = firstIndex; index < count; index++) {
    simulation.advance(index);
    const cause: string | null = sleep ? causeAfter(index, sleep) : FIRST_CAUSE;
    const day = dayStart(hours, simulation.time);
    const today = cyclesByDay.get(day) ?? 0;
    const due = cause !== null && today < max_cycles_per_day && withinHours(hours, simulation.time);
    if (!due && index % BARS_PER_TURN !== 0) continue;
    await nextTurn();
    signal.throwIfAborted();
    if (!due) continue;
    if (cycles === maxCycles) return `its ${maxCycles} cycles were used`;
    progress(Math.max((index - firstIndex) / (count - firstIndex), cycles / maxCycles), `Cycle ${cycles + 1}`);
    sleep = await cycle(cause);
    if (!sleep) return 'another cycle would have passed its budget';
    cycles++;
    cyclesByDay.set(day, today + 1);
  }
  return null;
}
