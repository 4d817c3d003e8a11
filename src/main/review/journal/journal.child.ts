import { parentPort, workerData } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import { AppError } from '#shared/errors';
import { createQueries, type Queries } from './queries/queries';

const sqlite = new Sqlite(workerData as string, { readonly: true });
const queries = createQueries(sqlite);

/** One transaction, so that a query never sees half of a commit. */
const run = sqlite.transaction((name: keyof Queries, given: unknown[]) => Reflect.apply(queries[name], null, given));

parentPort?.on('message', ({ name, given }: { name: keyof Queries; given: unknown[] }) => {
  try {
    parentPort?.postMessage({ result: run(name, given) });
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    parentPort?.postMessage({ error: { code: error.code, message: error.message } });
  }
});
