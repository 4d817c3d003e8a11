import { SYSTEM } from '#shared/actor';
import type { TradeIdeas } from '../../library/trade-ideas';
import type { Uses } from '../../platform/events/foundation';
import type { Trading } from '../../trading/orders/orders';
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
  changes.on('trade.', ({ action, subjectId }) => {
    if (action !== 'trade.open' && action !== 'trade.closed') return;
    const trade = trades.get(subjectId);
    const { requestId } = trade;
    const request = requestId === null ? null : requests.get(requestId);
    // A copy on another account shares its leader's request.
    if (request?.requestedBy.surface !== 'autopilot' || trade.accountId !== request.accountId) return;
    const ideaId = cycles.withOrderKey(cycleKeyOf(request) ?? '')?.decision?.idea_id;
    const idea = ideaId ? ideas.find(ideaId) : undefined;
    // It may have been rewritten while the order waited.
    if (!idea || (idea.status === 'active' && ideaMismatch(idea, trade))) return;
    ideas.setStatus(SYSTEM, idea.id, action === 'trade.open' ? 'executed' : 'closed', request.summary);
  });
}
