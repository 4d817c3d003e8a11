import { SYSTEM } from '#shared/actor';
import type { TradeIdeas } from '../../library/trade-ideas';
import type { Uses } from '../../platform/events/foundation';
import type { Trade } from '../../trading/orders/ledger/tables';
import type { Trading } from '../../trading/orders/orders';
import { isEntry } from '../../trading/orders/requests/leg';
import { ideaMismatch } from './cycle/idea-fit';
import type { CycleStore } from './cycle-store';
import { cycleKeyOf } from './outcomes';

interface Needs extends Uses<'changes'> {
  trading: Pick<Trading, 'trades' | 'requests'>;
  ideas: TradeIdeas;
  cycles: CycleStore;
}

/** An idea is executed when a trade that a cycle made for it fills, and closed with that trade. */
export function followIdeas({ changes, trading: { trades, requests }, ideas, cycles }: Needs): void {
  function follow(trade: Trade, requestId: string | null, status: 'executed' | 'closed'): void {
    const request = requestId === null ? null : requests.get(requestId);
    // A copy on another account shares its leader's request.
    if (request?.requestedBy.surface !== 'autopilot' || trade.accountId !== request.accountId) return;
    const ideaId = cycles.withOrderKey(cycleKeyOf(request) ?? '')?.decision?.idea_id;
    const idea = ideaId ? ideas.find(ideaId) : undefined;
    // It may have been rewritten while the order waited.
    if (!idea || (idea.status === 'active' && ideaMismatch(idea, trade))) return;
    ideas.setStatus(SYSTEM, idea.id, status, request.summary);
  }

  changes.on('trade.', ({ action, subjectId }) => {
    if (!/^trade\.(open|merged|closed)$/.test(action)) return;
    const trade = trades.get(subjectId);
    if (action !== 'trade.closed') return follow(trade, trade.requestId, 'executed');
    // On a netting account, what was added to the position closes with it.
    const added = requests.legsOfTrade(trade.id).flatMap(({ leg, requestId }) => (isEntry(leg) ? requestId : []));
    for (const requestId of new Set([trade.requestId, ...added])) follow(trade, requestId, 'closed');
  });
}
