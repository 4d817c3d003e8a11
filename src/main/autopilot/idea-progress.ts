import { SYSTEM } from '../../shared/actor';
import type { Uses } from '../events/foundation';
import type { TradeIdeas } from '../library/trade-ideas';
import type { Trading } from '../trading/trading';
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
    const { requestId } = trades.get(subjectId);
    const request = requestId === null ? null : requests.get(requestId);
    if (request?.requestedBy.surface !== 'autopilot') return;
    const ideaId = cycles.withOrderKey(cycleKeyOf(request) ?? '')?.decision?.idea_id;
    if (ideaId) ideas.setStatus(SYSTEM, ideaId, action === 'trade.open' ? 'executed' : 'closed', request.summary);
  });
}
