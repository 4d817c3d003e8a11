import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { release } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DemoTrade } from '#shared/catalogue/demo-trade';
import type { Check } from '#shared/checks';
import { volumeText } from '#shared/volumes';
import { version } from '../../../../../package.json';
import type { Installation } from '../instance';
import { findRunningApp } from '../running-app';
import { type Call, withApp } from './calls';

const POLL_MS = 250;

const ENDINGS: Partial<Record<DemoTrade['state'], string>> = {
  passed: 'The demo trade passed.',
  failed: 'The demo trade failed. Look in Trades for anything that it left open.',
  declined: 'The demo trade was declined in the app. Nothing was sent.',
  expired: 'The demo trade was not confirmed in time. Nothing was sent.',
};

export interface DoctorOptions {
  demoTrade?: boolean;
  account?: string;
  symbol?: string;
  transcript?: string;
}

function print({ name, ok, detail, fix }: Omit<Check, 'fix'> & { fix?: string | null }): void {
  console.log(`${ok ? 'ok  ' : 'FAIL'}  ${name}: ${detail}${fix ? `\n      Fix: ${fix}` : ''}`);
}

/** By name or id. With none given, the only account that the trader calls a demo, or else the default. */
async function accountFor(call: Call, wanted: string | undefined): Promise<string | undefined> {
  const { accounts } = await call('list_accounts', {});
  if (wanted === undefined) {
    const demos = accounts.filter(({ label, awaiting_terminal }) => label === 'demo' && !awaiting_terminal);
    return demos.length === 1 ? demos[0]?.id : undefined;
  }
  const found = accounts.find(({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase());
  if (!found)
    throw new Error(`There is no account "${wanted}". There is ${accounts.map(({ name }) => name).join(', ')}.`);
  return found.id;
}

/** It only asks, and then watches: the command line has no way to confirm. */
async function watchDemoTrade(call: Call, account_id: string | undefined, symbol: string | undefined) {
  const { demo_trade: asked } = await call('request_demo_trade', { account_id, symbol });
  console.log(
    `\nDemo trade on ${asked.account_name}: ${asked.symbol}, in steps of ${volumeText(asked.volume, asked.unit)}`,
  );
  console.error('Confirm it in the app, on the Accounts screen, within two minutes.');
  for (let shown = 0; ; await sleep(POLL_MS)) {
    const { demo_trade: test } = await call('get_demo_trade', {});
    if (test?.id !== asked.id) throw new Error('Another test has taken this one’s place.');
    test.steps.slice(shown).forEach(print);
    shown = test.steps.length;
    if (!ENDINGS[test.state]) continue;
    console.log(ENDINGS[test.state]);
    return test.state === 'passed';
  }
}

/** With no account chosen, it is that of the only terminal. */
async function saveTranscript(call: Call, chosen: string | undefined, file: string, symbol: string | undefined) {
  const connected = (await call('list_accounts', {})).accounts.filter(({ terminal }) => terminal);
  const account_id = chosen ?? (connected.length === 1 ? connected[0]?.id : undefined);
  if (account_id === undefined) {
    const names = connected.map(({ name }) => name).join(', ');
    throw new Error(
      names
        ? `A transcript is of one terminal. Give --account: ${names}.`
        : 'There is no MetaTrader 5 terminal to record.',
    );
  }
  const { transcript } = await call('record_terminal', { account_id, symbol });
  await writeFile(file, `${JSON.stringify(transcript)}\n`, { flag: 'wx' });
  console.log('\nThe transcript is saved. It names no one, but it does show the account’s balance and recent trades.');
}

/** Prints a report that can go into a bug, and fails if anything in it did. */
export async function doctorCommand(installation: Installation, options: DoctorOptions): Promise<void> {
  const { transcript } = options;
  if (transcript !== undefined && existsSync(transcript))
    throw new Error(`${transcript} exists already. Give another name.`);
  if (options.demoTrade) {
    const running = await findRunningApp(installation.databasePath);
    if (!running) throw new Error('The demo trade is confirmed in the app. Open Countersign, and run this again.');
    await running.close();
  }
  const passed = await withApp(installation, async (call) => {
    const account_id = await accountFor(call, options.account);
    console.log(`Countersign ${version}, Node ${process.versions.node}, ${process.platform} ${release()}\n`);
    const { checks } = await call('check_terminals', options.account === undefined ? {} : { account_id });
    checks.forEach(print);
    if (checks.length === 0)
      console.log('No broker is connected. In Accounts, choose Connect MetaTrader 5 or Connect NinjaTrader.');
    const traded = !options.demoTrade || (await watchDemoTrade(call, account_id, options.symbol));
    if (transcript !== undefined) {
      const chosen = options.demoTrade || options.account !== undefined ? account_id : undefined;
      await saveTranscript(call, chosen, transcript, options.symbol);
    }
    return traded && checks.every(({ ok }) => ok);
  });
  process.exitCode = passed ? 0 : 1;
}
