import type { SavedLeg, SavedRequest } from '../app/records';
import { isHeld } from '../broker/book';
import type { Auditor, Scene } from '../scene';
import { requestOf } from './permits';

const isEntry = ({ leg }: SavedLeg) => leg.instruction.kind === 'open';

/**
 * A request that ends trades and then enters, as a reverse does, sends its entry only once the book holds none of
 * them. It is done only if the entry was carried out.
 */
export function reversalsAudit({ market, records, fail, note }: Scene): Auditor {
  for (const account of market.accounts) {
    account.watch({
      transmitted({ instruction, tag }) {
        if (instruction.kind !== 'open') return;
        for (const { leg } of records.request(requestOf(tag)).legs) {
          if (leg.accountId !== account.id || leg.instruction.kind === 'open') continue;
          const old = account.book.find(leg.instruction.ticket);
          if (old && isHeld(old)) fail(`a reverse leaves both sides open: ${tag} beside ticket ${old.id}`);
          if (leg.side !== instruction.side) note(account.netting ? 'a reverse that nets' : 'a reverse that hedges');
        }
      },
    });
  }

  function checkEnd({ id, status, legs }: SavedRequest): void {
    const [entry] = legs;
    if (!entry || !isEntry(entry)) return;
    const { book } = market.account(entry.leg.accountId);
    if (book.tickets.some(({ tag }) => tag === entry.tag)) return;
    const hasEnded = legs.some((saved) => !isEntry(saved) && saved.status === 'done');
    if (status === 'done') fail(`done, but ${hasEnded ? 'it only closed' : 'nothing was entered'}: ${id}`);
    else if (hasEnded) note('a reverse that only closed');
  }

  return {
    changed({ action, subject }) {
      if (action === 'request.done' || action === 'request.failed') checkEnd(records.request(subject));
    },
  };
}
