import { basename, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { desc, eq, getTableColumns, ne } from 'drizzle-orm';
import PQueue from 'p-queue';
import { type Actor, SYSTEM } from '#shared/actor';
import type { HandlersFor, Input, Output } from '#shared/catalogue';
import type { statementOperations } from '#shared/catalogue/statements';
import { AppError, notFound, type Outcome, unwrap } from '#shared/errors';
import { counted } from '#shared/format';
import { formatAmount, toMajor } from '#shared/money';
import { toIso } from '#shared/units';
import type { Accounts } from '../../markets/accounts/accounts';
import type { StatementBinding } from '../../markets/brokers/statement-broker';
import type { Uses } from '../../platform/events/foundation';
import { badFile } from '../../platform/tabular/table';
import { createLedgerWriter } from './ledger-writer';
import { statements } from './tables';
import type { Tasks } from './tasks';
import type { Writes } from './writes';

interface Needs extends Uses<'db' | 'changes' | 'clock' | 'newId' | 'log' | 'databasePath' | 'installDir'> {
  accounts: Accounts;
}

/** Imports statements into read-only accounts, and undoes imports. */
export function createStatements(needs: Needs) {
  const { db, changes, clock, newId, log, databasePath, installDir, accounts } = needs;
  const writeLedger = createLedgerWriter(needs);
  // One at a time, since each is planned against what the one before it stored.
  const queue = new PQueue({ concurrency: 1 });
  const { records: _, ...columns } = getTableColumns(statements);
  const select = () => db.select(columns).from(statements);

  /** A thread for each task, so that a large file's memory is given back. */
  async function inThread<Name extends keyof Tasks>(name: Name, ...given: Parameters<Tasks[Name]>) {
    const workerData = { databasePath, name, given };
    const worker = new Worker(join(installDir, 'out/main/statements.child.js'), { workerData });
    // The listener stays after the answer, since an error that nothing hears would end the app.
    const outcome = await new Promise((resolve, reject) => worker.once('message', resolve).on('error', reject));
    return unwrap(outcome as Outcome<ReturnType<Tasks[Name]>>);
  }

  function get(id: string) {
    const statement = select().where(eq(statements.id, id)).get();
    if (!statement) throw notFound('import', id, 'list_statements');
    return statement;
  }

  /** Writes the ledger, and only then tells of the import or its undoing. An account goes with its last statement. */
  async function carryThrough(actor: Actor, id: string, { turns, balance, added, removed }: Writes): Promise<void> {
    const { accountId, state, fileName } = get(id);
    const account = accounts.onRecord(accountId);
    await writeLedger(account, turns);
    changes.commit(() => {
      const isThis = eq(statements.id, id);
      if (state === 'undoing') db.delete(statements).where(isThis).run();
      else db.update(statements).set({ state: 'stored' }).where(isThis).run();
      const binding: StatementBinding = { balance };
      if (select().where(eq(statements.accountId, accountId)).get())
        accounts.change(actor, 'updated', accountId, { binding, currency: account.currency });
      else accounts.archive(actor, accounts.onRecord(accountId));
      const action = state === 'undoing' ? 'statement.undone' : 'statement.imported';
      changes.record(actor, action, accountId, { file: fileName, added, removed });
    });
  }

  const unfinished = () => select().where(ne(statements.state, 'stored')).all();

  /** Whatever a crash or a full disk cut short is finished before anything else is planned. */
  async function catchUp(): Promise<void> {
    for (const { id, accountId } of unfinished())
      await carryThrough(SYSTEM, id, await inThread('ledger', accounts.onRecord(accountId)));
  }

  const inTurn = <T>(work: () => Promise<T>): Promise<T> => queue.add(() => catchUp().then(work));

  async function importFile(actor: Actor, input: Input<'import_statement'>): Promise<Output<'import_statement'>> {
    const { accept_difference, ...choices } = input;
    const { result, portions } = await inThread('import', choices);
    const { currency, format, net_pnl, stated_net_pnl } = result;
    if (result.totals_agree === false && !accept_difference) {
      const [ours, its] = [net_pnl, stated_net_pnl ?? 0].map((amount) => formatAmount(amount, currency));
      const problem = `The trades add up to ${ours}, but the statement’s own total is ${its}.`;
      throw badFile(`${problem} Export it again whole, or accept the difference.`, 'accept_difference');
    }
    // Every account's statement is saved at once, so that no crash leaves only some of them.
    const saved = changes.commit(() =>
      portions.map(({ destination: { id: knownId, ...fields }, statement, writes }) => {
        const accountId = knownId ?? accounts.add(actor, fields).id;
        if (!statement) return { accountId, id: null, writes };
        const id = newId('stm');
        const about = { id, accountId, format, fileName: basename(input.path), importedAt: clock.now() };
        db.insert(statements)
          .values({ ...statement, ...about, state: 'storing', records: Buffer.from(statement.records) })
          .run();
        return { accountId, id, writes };
      }),
    );
    for (const { id, writes } of saved) if (id) await carryThrough(actor, id, writes);
    return {
      ...result,
      account_id: saved[0]?.accountId ?? '',
      accounts: result.accounts.map((account, index) => ({ ...account, account_id: saved[index]?.accountId ?? null })),
    };
  }

  const planUndo = (id: string) => inThread('ledger', accounts.onRecord(get(id).accountId), id);

  async function undo(actor: Actor, { statement_id: id, discard_notes }: Input<'undo_statement'>) {
    const writes = await planUndo(id);
    if (writes.annotated > 0 && !discard_notes) {
      const problem = `Undoing this import would delete the notes and tags of ${counted(writes.annotated, 'trade')}.`;
      throw new AppError('conflict', `${problem} Pass discard_notes to go ahead.`, { plain: problem });
    }
    changes.commit(() => db.update(statements).set({ state: 'undoing' }).where(eq(statements.id, id)).run());
    await carryThrough(actor, id, writes);
    return { removed: writes.removed };
  }

  const handlers: HandlersFor<typeof statementOperations> = {
    preview_statement: (choices) => inTurn(() => inThread('preview', choices)),
    import_statement: (input, { actor }) => inTurn(() => importFile(actor, input)),
    undo_statement: (input, { actor }) => inTurn(() => undo(actor, input)),

    async preview_statement_undo({ statement_id }) {
      const { removed, annotated } = await inTurn(() => planUndo(statement_id));
      return { removed, annotated };
    },

    list_statements: () => ({
      statements: select()
        .orderBy(desc(statements.seq))
        .all()
        .map(({ id, accountId, fileName, format, timezone, trades, net, from, to, importedAt }) => {
          const { name, currency } = accounts.onRecord(accountId);
          return {
            ...{ id, account_id: accountId, account_name: name, file_name: fileName, format, timezone, trades },
            ...{ net_pnl: toMajor(net, currency), currency, from: toIso(from), to: toIso(to) },
            imported_at: toIso(importedAt),
          };
        }),
    }),
  };

  if (unfinished().length > 0) queue.add(catchUp).catch((err) => log.error({ err }, 'An import could not be finished'));

  return { handlers, close: () => queue.onIdle() };
}
