import { onTestFinished } from 'vitest';
import { zoneNamed } from '#engine/zones';
import { TerminalError } from '../../src/main/markets/brokers/mt5/failures';
import { createFeed } from '../../src/main/markets/brokers/mt5/feed';
import type { Call, DealInfo, TradeRequest } from '../../src/main/markets/brokers/mt5/protocol';
import { createReader } from '../../src/main/markets/brokers/mt5/reader';
import type { Exchange, SentOrder } from '../../src/main/markets/brokers/mt5/recording';
import { createSender } from '../../src/main/markets/brokers/mt5/sender';
import type { Transcript } from '../../src/main/markets/brokers/mt5/transcript';
import { openBarStore } from '../../src/main/markets/prices/bar-store';
import { tempFolder } from '../support/files';
import { manualClock } from '../support/manual-clock';

type Params = Record<string, unknown>;

/** These say what a call is about. The rest are bounds and amounts, which a later adapter may choose otherwise. */
const SUBJECT = ['name', 'timeframe', 'position'];

/** Answers as the recorded terminal did, and throws at a question that it was never asked. */
function terminalOf(exchanges: Exchange[]): Call {
  const answerTo = (method: string, params: Params) =>
    exchanges.findLast((old) => old.method === method && SUBJECT.every((key) => old.params[key] === params[key]));

  return (async (method: string, params: Params) => {
    const found = answerTo(method, params);
    if (!found && method === 'position_deals') {
      const deals = (answerTo('deals', {})?.result ?? []) as DealInfo[];
      return deals.filter(({ position_id }) => position_id === params.position);
    }
    if (!found) throw new Error(`The transcript has no answer to ${method} ${JSON.stringify(params)}.`);
    if (found.failure) throw new TerminalError({ ...found.failure, message: 'as recorded' });
    if (method !== 'bars') return found.result;
    return (found.result as [number][]).filter(([time]) => time <= Number(params.end)).slice(-Number(params.count));
  }) as Call;
}

/** The real adapter, on a terminal's recorded answers. */
export function replay({ at, timezone, currency, reads }: Transcript) {
  const folder = tempFolder();
  const store = openBarStore(folder.file('bars'));
  onTestFinished(() => {
    store.close();
    folder.remove();
  });
  const shelf = store.shelf('mt5');
  const call = terminalOf(reads);
  const desk = { call, clock: manualClock(at), currency: () => currency, zone: () => zoneNamed(timezone) };
  const link = { download: call, subscribe: () => () => {} };
  const { feed } = createFeed(desk, link, { shelf: () => shelf, commission: () => 0, onDoubt() {} });

  /** Gives the request that the adapter makes of an instruction today, and what it makes of the recorded answer. */
  async function resend({ at, instruction, worstPrice, exchanges }: SentOrder, tag: string) {
    let request: TradeRequest | undefined;
    const listening = (async (method, params) => {
      if (request) throw new Error('The transcript of an order ends with its answer.');
      if ('request' in params) request = params.request as TradeRequest;
      return terminalOf(exchanges)(method, params);
    }) as Call;
    const sender = createSender(
      { ...desk, call: listening, inOneTurn: (work) => work(listening), clock: manualClock(at) },
      'login',
    );
    const result = await sender.send(instruction, { tag, login: 'login', worstPrice, veto: () => null });
    return { request, result };
  }

  return { feed, reader: createReader(desk), resend };
}
