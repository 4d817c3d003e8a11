import { netOf } from '../../src/engine/holdings';
import { sum } from '../../src/shared/money';
import type { CrashableApp } from './crashable-app';
import type { faultyBroker } from './faulty-broker';

type Outside = ReturnType<typeof faultyBroker>;

/** What the trader said yes to: each request's legs, as its card showed them. */
export type Approvals = Map<string, { kind: string; volume: number; stop_loss: number | null }[]>;

const outline = (held: { ticket: string; volume: number; stopLoss: number | null }[]) =>
  JSON.stringify(held.map(({ ticket, volume, stopLoss }) => [ticket, volume, stopLoss]).sort());

/** Judged from the broker's side and the trader's, without the app's own word for either. */
export function ordersAudit({ received }: Outside, approvals: Approvals): string[] {
  const violations: string[] = [];
  const tags = new Set<string>();
  for (const { tag, instruction } of received) {
    const [id, position] = tag.split('-');
    const shown = approvals.get(`req_${id}`)?.[Number(position)];
    if (!shown) violations.push(`no approval for ${tag}`);
    else if (
      shown.kind !== instruction.kind ||
      ('volume' in instruction && instruction.volume > shown.volume) ||
      ('stopLoss' in instruction && instruction.stopLoss !== shown.stop_loss)
    ) {
      violations.push(`not as approved: ${tag}`);
    }
    if (tags.has(tag)) violations.push(`sent twice: ${tag}`);
    tags.add(tag);
  }
  return violations;
}

export function ledgerAudit({ book }: Outside, { parts }: CrashableApp): string[] {
  const trades = parts.trading.trades.page({ limit: 1000 });
  const active = trades.filter(({ status }) => status === 'open' || status === 'pending');
  const legs = parts.trading.requests.page({ limit: 1000 }).flatMap((request) => request.legs);
  const filled = new Set(book.deals.map(({ tag }) => tag));
  const checks = {
    'holdings differ': outline(active) === outline([...book.positions, ...book.orders]),
    'money differs': sum(trades, netOf) === sum(book.deals, netOf),
    'a trade of ours is taken for foreign': trades.every(({ requestId }) => requestId !== null),
    'a fill is not recorded as done': legs.every(({ tag, status }) => !filled.has(tag) || status === 'done'),
    'a request is stuck': parts.trading.requests.inStatus(['approved', 'sending']).length === 0,
  };
  return Object.entries(checks).flatMap(([problem, holds]) => (holds ? [] : `ledger: ${problem}`));
}
