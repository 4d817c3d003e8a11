import type { Actor } from '../../../shared/actor';
import type { Handlers, Input } from '../../../shared/catalogue';
import { AppError } from '../../../shared/errors';
import { toMinor } from '../../../shared/money';
import type { Venues } from '../../accounts/venues';
import type { Uses } from '../../events/foundation';
import type { Gate } from '../path/gate';
import type { Submit } from '../path/intake';
import type { Intent, Planner } from '../path/planner';
import type { createSettlement } from '../path/settlement';
import type { Waiting } from '../path/waiting';
import type { RequestStore } from '../requests/store';
import { requestView } from '../requests/views';

interface Needs extends Uses<'changes'> {
  venues: Venues;
  requests: RequestStore;
  planner: Planner;
  submit: Submit;
  gate: Gate;
  waiting: Waiting;
  settlement: ReturnType<typeof createSettlement>;
}

type Ticket = Partial<
  Pick<Input<'place_order'>, 'reasoning' | 'risk_shown' | 'idempotency_key' | 'replaces_request_id'>
>;

/** What only the trader can do: decide a request, or make one that is decided by being confirmed. */
export function decisionHandlers(
  needs: Needs,
): Handlers<'decide_trade_request' | 'place_order' | 'change_trade' | 'settle_trade_request'> {
  const { changes, venues, requests, planner, submit, gate, waiting, settlement } = needs;

  /** Turns the agent's proposal down in favour of the trader's edit, so that the two can never both be sent. */
  function supersede(actor: Actor, proposalId: string, editId: string): void {
    const proposal = gate.decide(actor, {
      request_id: proposalId,
      decision: 'reject',
      note: 'I edited it in my own ticket.',
    });
    const editFailed =
      proposal.replacedBy === null || ['denied', 'failed'].includes(requests.get(proposal.replacedBy).status);
    if (!editFailed || ['approved', 'sending', 'unknown', 'done'].includes(proposal.status)) {
      throw new AppError(
        'conflict',
        'The proposal has been sent in the meantime, so your edit was not. Check the open trades.',
      );
    }
    requests.amend(proposalId, { replacedBy: editId });
    changes.record(actor, 'proposal.edited', proposalId, { replacedBy: editId });
  }

  async function confirm(actor: Actor, intent: Intent, ticket: Ticket) {
    const { risk_shown: shown, replaces_request_id: proposalId } = ticket;
    const { id } = await submit({
      actor,
      intent,
      reasoning: ticket.reasoning ?? '',
      idempotencyKey: ticket.idempotency_key,
      grant(_plan, requestId) {
        if (proposalId !== undefined) supersede(actor, proposalId, requestId);
        const riskShown = shown === undefined ? null : toMinor(shown, intent.venue.account.currency);
        return { kind: 'decision', by: actor, riskShown };
      },
    });
    return requestView(await waiting.outcome(id, 0));
  }

  return {
    decide_trade_request: async (input, { actor }) =>
      requestView(await waiting.outcome(gate.decide(actor, input).id, 0)),

    place_order: (input, { actor }) =>
      confirm(actor, planner.entry(venues.get(input.account_id, input.mode), input, null), input),

    change_trade: ({ idempotency_key, replaces_request_id, ...wish }, { actor }) =>
      confirm(actor, planner.change(wish, { ofSession: false }), { idempotency_key, replaces_request_id }),

    settle_trade_request: ({ request_id, outcome, note }, { actor }) =>
      requestView(settlement.byTrader(actor, request_id, outcome === 'executed', note)),
  };
}
