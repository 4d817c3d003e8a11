import { SYSTEM } from '../../../shared/actor';
import type { Uses } from '../../events/foundation';
import type { TradeStore } from '../ledger/trade-store';
import type { Submit } from '../path/intake';
import type { Planner } from '../path/planner';
import type { RequestStore } from '../requests/store';
import { copiesOf } from './copier';

interface Needs extends Uses<'changes' | 'log'> {
  trades: TradeStore;
  requests: RequestStore;
  planner: Planner;
  submit: Submit;
}

/** Copies have their own stops and targets. When the leader is closed by hand or by its broker, each gets a card. */
export function offerToCloseOrphans(needs: Needs): void {
  const { changes, log, trades, planner, submit } = needs;
  changes.on('trade.closed', ({ subjectId }) => {
    const leader = trades.get(subjectId);
    if (!['manual', 'stop_out', 'other'].includes(leader.closeReason ?? '')) return;
    for (const { id, status } of copiesOf(leader, needs)) {
      const intent = planner.change(
        { action: status === 'pending' ? 'cancel' : 'close', trade_id: id },
        { ofSession: false },
      );
      const reasoning = 'The trade that this one copies was closed outside Countersign.';
      submit({ actor: SYSTEM, intent, reasoning }).catch((err: unknown) => log.error({ err }, 'A copy was left open'));
    }
  });
}
