import { and, eq, sql } from 'drizzle-orm';
import { moneyKindOf } from '#shared/trading';
import type { Account } from '../../markets/accounts/tables';
import { STATEMENT } from '../../markets/brokers/statement-broker';
import { inserterInto, patcherOf } from '../../platform/db/writes';
import type { Uses } from '../../platform/events/foundation';
import { inTurns } from '../../platform/runtime/in-turns';
import { deals, journalNotes, trades } from '../../trading/orders/ledger/tables';
import { excursions, tradeTags } from '../journal/tables';
import { ledgerOf, type Write } from './writes';

/** Writes an imported account's ledger a turn at a time, so that no order waits for it. */
export function createLedgerWriter({ db, changes, newId }: Uses<'db' | 'changes' | 'newId'>) {
  const [insertTrade, amendTrade] = [inserterInto(db, trades), patcherOf(db, trades, trades.id)];
  const [insertDeal, insertExcursion] = [inserterInto(db, deals), inserterInto(db, excursions)];
  const key = sql.placeholder('key');
  const inLedger = eq(deals.ledger, sql.placeholder('ledger'));
  const remove = {
    dealsOf: db
      .delete(deals)
      .where(and(inLedger, eq(deals.ticket, key)))
      .prepare(),
    deal: db
      .delete(deals)
      .where(and(inLedger, eq(deals.id, key)))
      .prepare(),
    excursion: db.delete(excursions).where(eq(excursions.tradeId, key)).prepare(),
    notes: db.delete(journalNotes).where(eq(journalNotes.tradeId, key)).prepare(),
    tags: db.delete(tradeTags).where(eq(tradeTags.tradeId, key)).prepare(),
    trade: db.delete(trades).where(eq(trades.id, key)).prepare(),
  };

  function apply(account: Account, write: Write): void {
    const ledger = ledgerOf(account);
    if ('removeCash' in write) remove.deal.run({ ledger, key: write.removeCash });
    else if ('putCash' in write) {
      remove.deal.run({ ledger, key: write.putCash.id });
      insertDeal({ ...write.putCash, ledger, era: STATEMENT });
    } else if ('remove' in write) {
      remove.dealsOf.run({ ledger, key: write.ticket });
      for (const rows of [remove.excursion, remove.notes, remove.tags, remove.trade]) rows.run({ key: write.remove });
    } else {
      const { trade, excursion } = write.put;
      const id = write.id ?? newId('trd');
      if (write.id) {
        amendTrade(id, trade);
        remove.dealsOf.run({ ledger, key: trade.ticket });
        remove.excursion.run({ key: id });
      } else {
        const { currency, label } = account;
        const place = { ledger, accountId: account.id, money: moneyKindOf(label, 'live'), currency };
        insertTrade({ ...trade, ...place, id, mode: 'live', feed: 'broker' });
      }
      for (const deal of write.put.deals) insertDeal({ ...deal, ledger, era: STATEMENT });
      if (excursion) insertExcursion({ ...excursion, tradeId: id });
    }
  }

  return (account: Account, turns: string[]): Promise<void> =>
    inTurns(turns, 1, ([turn = '[]']) =>
      changes.commit(() => {
        for (const write of JSON.parse(turn) as Write[]) apply(account, write);
      }),
    );
}
