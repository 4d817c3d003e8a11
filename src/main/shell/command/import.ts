import { resolve } from 'node:path';
import type { Call } from './calls';

export interface ImportOptions {
  symbol: string;
  timezone?: string;
  json?: boolean;
}

export async function importCommand(
  call: Call,
  file: string,
  { symbol, timezone, json }: ImportOptions,
): Promise<void> {
  const imported = await call('import_history', { path: resolve(file), symbol, timezone });
  if (json) return console.log(JSON.stringify(imported));
  const { bars, timeframe, from, to, notes } = imported;
  console.log(
    [`Imported ${bars} ${timeframe} bars of ${imported.symbol}, from ${from} to ${to}.`, ...notes].join('\n'),
  );
}
