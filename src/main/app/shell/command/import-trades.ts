import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import type { DateOrder } from '#shared/catalogue/history';
import type { StatementResult } from '#shared/catalogue/statements';
import { hasCode } from '#shared/errors';
import { counted } from '#shared/format';
import { formatAmount } from '#shared/money';
import { STATEMENT_FIELDS, STATEMENT_FORMATS, type StatementField } from '#shared/statements';
import type { Call } from './calls';

type Columns = Partial<Record<StatementField, string | null>>;

export interface ImportTradesOptions {
  timezone?: string;
  dateOrder?: DateOrder;
  account?: string;
  currency?: string;
  column?: Columns;
  acceptDifference?: boolean;
  preview?: boolean;
  json?: boolean;
}

const FLAGS: Record<string, string> = {
  date_order: '--date-order day_first, or month_first',
  columns: `--column FIELD=HEADING, with the fields ${Object.keys(STATEMENT_FIELDS).join(', ')}`,
  currency: '--currency CODE',
  accept_difference: '--accept-difference',
};

/** Gathers each `--column symbol=Ticker`. */
export function withColumn(text: string, earlier: Columns = {}): Columns {
  const [, field = '', heading] = /^(\w+)=(.*)$/.exec(text) ?? [];
  if (Object.hasOwn(STATEMENT_FIELDS, field)) return { ...earlier, [field]: heading || null };
  throw new InvalidArgumentError(`Use ${FLAGS.columns}.`);
}

const withFlag = (message: string, field?: string | null) =>
  new Error(field && FLAGS[field] ? `${message} The option is ${FLAGS[field]}.` : message);

function describe(result: StatementResult, verb: string): string {
  const { format, trades, net_pnl, stated_net_pnl, currency } = result;
  const own =
    stated_net_pnl === null ? 'It gives no total.' : `Its own total is ${formatAmount(stated_net_pnl, currency)}.`;
  return [
    `${STATEMENT_FORMATS[format]}: ${counted(trades, 'closed trade')}, net ${formatAmount(net_pnl, currency)}. ${own}`,
    ...result.accounts.map(({ name, added }) => `${verb} ${counted(added, 'trade')} to the read-only account ${name}.`),
    ...(result.updated > 0 ? [`It corrects ${counted(result.updated, 'earlier trade')}.`] : []),
    ...result.notes,
  ].join('\n');
}

export async function importTradesCommand(call: Call, file: string, options: ImportTradesOptions): Promise<void> {
  const { timezone, dateOrder, account, currency, column, acceptDifference, preview, json } = options;
  const input = { path: resolve(file), timezone, date_order: dateOrder, account, currency, columns: column };
  if (preview) {
    const { result, problem } = await call('preview_statement', input);
    if (!result) throw withFlag(problem?.message ?? '', problem?.field);
    return console.log(json ? JSON.stringify(result) : describe(result, 'It would add'));
  }
  const result = await call('import_statement', { ...input, accept_difference: acceptDifference }).catch(
    async (error) => {
      if (!hasCode(error, 'bad_file')) throw error;
      // Only a preview tells the command line which choice would mend a refusal.
      const { problem } = await call('preview_statement', input);
      throw withFlag(error.message, problem ? problem.field : 'accept_difference');
    },
  );
  console.log(json ? JSON.stringify(result) : describe(result, 'Added'));
}
