import { isDeepStrictEqual } from 'node:util';
import { and, between, desc, eq, inArray, sql } from 'drizzle-orm';
import { type Actor, SYSTEM } from '#shared/actor';
import { sameBasket } from '#shared/baskets';
import type { Input } from '#shared/catalogue';
import { notFound } from '#shared/errors';
import { inPeriod, narrowedBy } from '../../platform/db/narrowing';
import { matches, newestFirst } from '../../platform/db/paging';
import type { Uses } from '../../platform/events/foundation';
import { inTurns } from '../../platform/runtime/in-turns';
import type { Tested } from '../deployments/live-gate';
import type { Placement } from '../deployments/store';
import { type Backtest, backtestPages, backtests, type Lists } from './tables';
import { otherSymbolsOf } from './views';

const PAGE = 1000;

export type BacktestStore = ReturnType<typeof createBacktestStore>;

export function createBacktestStore({ db, changes, clock }: Uses<'db' | 'changes' | 'clock'>) {
  function get(id: string): Backtest {
    const backtest = db.select().from(backtests).where(eq(backtests.id, id)).get();
    if (!backtest) throw notFound('backtest', id, 'list_backtests');
    return backtest;
  }

  /** The runs that tested a symbol, alone or in a basket. */
  function idsOn(symbol: string): string[] {
    const isWanted = narrowedBy({ symbol });
    const all = db
      .select({ id: backtests.id, first: backtests.symbol, settings: backtests.settings })
      .from(backtests)
      .all();
    return all.flatMap((run) => ([run.first, ...otherSymbolsOf(run)].some((own) => isWanted(own)) ? run.id : []));
  }

  return {
    get,

    insert(actor: Actor, backtest: Omit<typeof backtests.$inferInsert, 'createdAt'>): void {
      changes.commit(() => {
        db.insert(backtests)
          .values({ ...backtest, createdAt: clock.now() })
          .run();
        changes.record(actor, 'backtest.started', backtest.id);
      });
    },

    /** `notes` are added to those that it has. */
    update(id: string, { notes = [], ...patch }: Partial<Backtest>): void {
      changes.commit(() => {
        db.update(backtests)
          .set({ ...patch, notes: [...get(id).notes, ...notes] })
          .where(eq(backtests.id, id))
          .run();
        changes.record(SYSTEM, 'backtest.updated', id);
      });
    },

    remove(actor: Actor, id: string): void {
      changes.commit(() => {
        db.delete(backtestPages).where(eq(backtestPages.backtestId, id)).run();
        db.delete(backtests).where(eq(backtests.id, id)).run();
        changes.record(actor, 'backtest.deleted', id);
      });
    },

    writeList: <Name extends keyof Lists>(backtestId: string, list: Name, all: readonly Lists[Name][]): Promise<void> =>
      inTurns(all, PAGE, (entries, before) =>
        db
          .insert(backtestPages)
          .values({ backtestId, list, page: before / PAGE, entries })
          .run(),
      ),

    readList<Name extends keyof Lists>(id: string, list: Name, start = 0, count = 1e9): Lists[Name][] {
      const firstPage = Math.floor(start / PAGE);
      const pages = between(backtestPages.page, firstPage, Math.floor((start + count - 1) / PAGE));
      const offset = start - firstPage * PAGE;
      return db
        .select()
        .from(backtestPages)
        .where(and(eq(backtestPages.backtestId, id), eq(backtestPages.list, list), pages))
        .orderBy(backtestPages.page)
        .all()
        .flatMap(({ entries }) => entries as Lists[Name][])
        .slice(offset, offset + count);
    },

    page: (input: Input<'list_backtests'>): Backtest[] =>
      newestFirst(db.select().from(backtests), backtests.seq, input, [
        matches(backtests.strategyId, input.strategy_id),
        input.draft_id
          ? sql`${input.draft_id} in (${backtests.settings} ->> '$.tester.draft_id', ${backtests.settings} ->> '$.analyzer.draft_id')`
          : undefined,
        matches(backtests.kind, input.kind),
        input.symbol === undefined ? undefined : inArray(backtests.id, idsOn(input.symbol)),
        inPeriod(backtests.createdAt, input),
      ]),

    evidenceFor: ({ strategyId, revision, params, symbol, otherSymbols, timeframe }: Placement): Tested[] =>
      db
        .select()
        .from(backtests)
        .where(
          and(eq(backtests.strategyId, strategyId), eq(backtests.revision, revision), eq(backtests.kind, 'single')),
        )
        .orderBy(desc(backtests.seq))
        .all()
        .filter(
          (run) =>
            run.timeframe === timeframe &&
            sameBasket([run.symbol, ...otherSymbolsOf(run)], [symbol, ...otherSymbols]) &&
            isDeepStrictEqual(run.params, params),
        )
        .flatMap(({ id, score, settings, coverage }) => (score && coverage ? { id, score, settings, coverage } : [])),
  };
}
