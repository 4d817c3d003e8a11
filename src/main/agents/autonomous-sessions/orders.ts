import type { Wish } from '#engine/drafting/wish';
import type { Actor } from '#shared/actor';
import { AppError } from '#shared/errors';
import type { Venues } from '../../markets/accounts/venues';
import type { Mandates } from '../../trading/mandates/mandates';
import type { Trading } from '../../trading/orders/orders';
import type { Intent } from '../../trading/orders/path/planner';
import type { Session } from '../../trading/sessions/tables';
import type { Step } from './cycle/steps';
import { orderKeyOf } from './outcomes';
import type { Cycle } from './tables';
import { LONGEST_REASONING } from './views';

interface Needs {
  venues: Venues;
  trading: Pick<Trading, 'planner' | 'submit' | 'waiting'>;
  mandates: Pick<Mandates, 'grantFor'>;
}

export type PlaceOrders = ReturnType<typeof createOrderPlacer>;

/** Hands a saved decision to the order path, and returns its steps with any that were refused on the way. */
export function createOrderPlacer({ venues, trading: { planner, submit, waiting }, mandates }: Needs) {
  function intentOf(session: Session, step: Wish, checkCurrent: () => void): Intent {
    const intent =
      'entry' in step
        ? planner.entry(venues.get(session.accountId, session.mode), step.entry, session)
        : planner.change(step.change, { ofSession: true });
    return {
      ...intent,
      // Planning waits for the broker, and the order path lets an exit through for a session that has stopped.
      async plan() {
        const plan = await intent.plan();
        checkCurrent();
        return plan;
      },
    };
  }

  return async (session: Session, cycle: Cycle, checkCurrent: () => void): Promise<Step[]> => {
    const actor: Actor = { kind: 'agent', name: cycle.attempts.at(-1)?.model ?? 'Model', surface: 'autopilot' };
    const steps = [...cycle.steps];
    for (const [index, step] of cycle.steps.entries()) {
      if ('refused' in step) continue;
      try {
        const request = await submit({
          actor,
          intent: intentOf(session, step, checkCurrent),
          reasoning: cycle.decision?.reasoning.trim().slice(0, LONGEST_REASONING) || 'The model gave no reason.',
          confidence: 'entry' in step ? cycle.decision?.confidence : undefined,
          idempotencyKey: orderKeyOf(cycle, index),
          grant: mandates.grantFor(session.id),
        });
        // This waits for the broker's answer, and never for the trader's.
        await waiting.outcome(request.id, 0);
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
        steps[index] = { refused: error.message };
      }
    }
    return steps;
  };
}
