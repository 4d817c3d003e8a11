import type { LegView } from '#shared/catalogue/execution';
import type { Account } from '../accounts';
import type { SavedLeg, SavedRequest } from '../app/records';
import { sign } from '../broker/book';
import type { Transmission } from '../broker/dealer';
import { toPoints } from '../broker/statement';
import type { Auditor, Scene } from '../scene';

const MOST_SENDINGS = 3;

type Permit = Pick<LegView, 'kind' | 'account_id' | 'trade_id' | 'symbol' | 'side' | 'volume' | 'stop_loss'>;

const permitOf = ({ leg: { instruction, accountId, side }, tradeId }: SavedLeg): Permit => ({
  kind: instruction.kind,
  account_id: accountId,
  trade_id: tradeId,
  symbol: instruction.symbol,
  side,
  volume: 'volume' in instruction ? instruction.volume : 0,
  stop_loss: 'stopLoss' in instruction ? instruction.stopLoss : null,
});

/** Every order had a person's authority, went as it was approved, and went once. */
export function authorityAudit(scene: Scene, hasBreached: (account: Account) => boolean): Auditor {
  const { market, records, consent, fail, note } = scene;
  const permits = new Map<string, Permit[]>();

  const isFlattened = ({ leg: { instruction, accountId } }: SavedLeg) =>
    consent.flattens.some(
      ({ listed, closesPositions, standing }) =>
        standing !== 'called off' &&
        (instruction.kind === 'cancel' || (instruction.kind === 'close' && closesPositions)) &&
        listed.some(({ account, ticket }) => account.id === accountId && ticket.id === instruction.ticket),
    );

  function isProtection({ leg: { instruction, accountId }, tradeId }: SavedLeg): boolean {
    if (instruction.kind === 'open') return false;
    if (instruction.kind !== 'modify') return hasBreached(market.account(accountId));
    const opening = permits.get(records.trade(tradeId as string).requestId ?? '') ?? [];
    const changes = [...permits.values()].flat().filter(({ trade_id }) => trade_id === tradeId);
    return [...opening, ...changes].some(({ stop_loss }) => stop_loss === instruction.stopLoss);
  }

  function isOwnTicket({ key, legs: [first] }: SavedRequest): boolean {
    const wish = consent.tickets.get(key?.replace('person:', '') ?? '');
    if (!wish || !first) return false;
    return (wish.trade_id ?? null) === first.tradeId && permitOf(first).volume <= (wish.volume ?? Infinity);
  }

  function permitsFor(request: SavedRequest): Permit[] | undefined {
    const { id, authority, legs } = request;
    const covered =
      authority === 'protection' ? legs.every(isProtection) : isOwnTicket(request) || legs.every(isFlattened);
    return consent.cards.get(id) ?? (covered ? legs.map(permitOf) : undefined);
  }

  function fits(permit: Permit, account: Account, { instruction }: Transmission): boolean {
    if (permit.kind !== instruction.kind || permit.account_id !== account.id) return false;
    if ('volume' in instruction && instruction.volume > permit.volume) return false;
    if ('stopLoss' in instruction && instruction.stopLoss !== permit.stop_loss) return false;
    return instruction.kind === 'open'
      ? instruction.symbol === permit.symbol && instruction.side === permit.side
      : instruction.ticket === records.trade(permit.trade_id as string).ticket;
  }

  function addsRisk({ book, isLagging }: Account, { instruction }: Transmission): boolean {
    if (instruction.kind !== 'modify') return instruction.kind === 'open';
    const { stop, side, open } = book.find(instruction.ticket) ?? {};
    return Boolean(
      open && stop && side && !isLagging() && (stop - toPoints(instruction.stopLoss ?? 0)) * sign(side) > 0,
    );
  }

  for (const account of market.accounts) {
    account.watch({
      transmitted(sent) {
        const { tag } = sent;
        const [id, position] = tag.split('-');
        const permit = permits.get(`req_${id}`)?.[Number(position)];
        if (!permit) fail(`no authority for ${tag}`);
        else if (!fits(permit, account, sent)) fail(`not as approved: ${tag}`);
        if (records.legStatus(tag) !== 'sending') fail(`sent before it was saved: ${tag}`);
        if (consent.halted && addsRisk(account, sent)) fail(`sent after Halt: ${tag}`);

        const earlier = account.transmissions.filter((other) => other.tag === tag);
        if (earlier.length >= MOST_SENDINGS || earlier.some(({ fate, heard }) => fate !== 'requoted' || !heard))
          fail(`sent twice: ${tag}`);
        if (earlier.length > 0) note('a resend after a requote');
      },
    });
  }

  return {
    changed({ action, subject }) {
      if (action === 'halt.engaged') consent.halted = true;
      const found = action === 'request.approved' && permitsFor(records.request(subject));
      if (found) permits.set(subject, found);
    },
    owed: () =>
      market.accounts.flatMap(({ transmissions }) =>
        transmissions.flatMap(({ tag, reversed }) => (reversed > 0 ? `a close opened the opposite side: ${tag}` : [])),
      ),
  };
}
