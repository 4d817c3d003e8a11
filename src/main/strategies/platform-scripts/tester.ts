import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import type { Input } from '#shared/catalogue';
import { decodeText } from '#shared/decode';
import { AppError } from '#shared/errors';
import { formatDate } from '#shared/format';
import { type EpochMs, fromIso, HOUR_MS, midnightOf } from '#shared/units';
import type { JobContext } from '../../platform/jobs/jobs';
import type { Clock } from '../../platform/runtime/clock';
import { followJournal, isUpdating, outlastUpdate } from './live-update';
import { type Bench, toUtf16 } from './workshop';

export const TEST_CURRENCY = 'USD';
const EXPERT = 'Countersign\\test.ex5';
const SETTINGS = 'countersign-test.ini';
const REPORT = 'countersign-report';
const TEST_LIMIT_MS = 4 * HOUR_MS;
const MODELS = { every_tick: 0, one_minute_ohlc: 1, open_prices: 2, real_ticks: 4 };
const NO_REPORT =
  'The Strategy Tester wrote no report. Its terminal must be closed before a test, must have been logged in once, ' +
  'and must have this symbol’s history. Its Tester\\logs folder says more.';

type Test = Input<'test_draft'>;

/** The tester takes whole days. */
export const testerDay = (iso: string): EpochMs => midnightOf(fromIso(iso));

export const testerDate = (iso: string): string => formatDate(testerDay(iso)).replaceAll('-', '.');

/** Live trading, DLLs and paid cloud agents are all switched off, whatever the terminal was last set to. */
function settingsFor(test: Test): string {
  const sections = {
    Experts: { Enabled: 0, AllowLiveTrading: 0, AllowDllImport: 0 },
    Tester: {
      Expert: EXPERT,
      Symbol: test.symbol,
      Period: test.timeframe,
      Model: MODELS[test.model],
      FromDate: testerDate(test.from),
      ToDate: testerDate(test.to),
      Deposit: test.deposit,
      Currency: TEST_CURRENCY,
      Leverage: `1:${test.leverage}`,
      Optimization: 0,
      ForwardMode: 0,
      Visual: 0,
      UseLocal: 1,
      UseRemote: 0,
      UseCloud: 0,
      Report: REPORT,
      ReplaceReport: 1,
      ShutdownTerminal: 1,
    },
    TesterInputs: test.inputs,
  };
  return Object.entries(sections)
    .flatMap(([name, values]) => [`[${name}]`, ...Object.entries(values).map(([key, value]) => `${key}=${value}`)])
    .join('\r\n');
}

type Watch = Pick<JobContext, 'signal' | 'progress'> & { clock: Clock };

/** Runs one test of a compiled expert, and gives the report's HTML. */
export async function runTester(
  bench: Bench,
  program: Buffer,
  test: Test,
  { signal, progress, clock }: Watch,
): Promise<string> {
  const report = bench.pathOf(`${REPORT}.htm`);
  await rm(report, { force: true });
  // The tester remembers an expert's inputs by its file's name, and every draft runs under this one.
  await rm(bench.pathOf('MQL5\\Profiles\\Tester\\test.set'), { force: true });
  await mkdir(bench.pathOf('MQL5\\Experts\\Countersign'), { recursive: true });
  await writeFile(bench.pathOf(`MQL5\\Experts\\${EXPERT}`), program);
  await writeFile(bench.pathOf(SETTINGS), toUtf16(`${settingsFor(test)}\r\n`));
  const journal = followJournal(bench.pathOf(''));
  await bench.run('terminal64.exe', [`/config:${SETTINGS}`], signal, TEST_LIMIT_MS);
  if (!existsSync(report) && isUpdating(journal())) {
    progress(null, 'MetaTrader is updating itself, and then runs the test');
    await outlastUpdate(journal, clock, signal, TEST_LIMIT_MS);
  }
  const written = await readFile(report).catch(() => null);
  if (!written) throw new AppError('unavailable', NO_REPORT);
  return decodeText(written, { isHtml: true });
}
