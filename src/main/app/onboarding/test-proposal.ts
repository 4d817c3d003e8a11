import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Arguments, OperationName, Output } from '#shared/catalogue';
import type { Command } from '#shared/catalogue/orientation';
import { AppError } from '#shared/errors';
import { toDecimals } from '#shared/format';
import { sum } from '#shared/money';
import { PRACTICE_ACCOUNT_ID } from '#shared/trading';

export const TEST_AGENT = 'Test agent';
const SESSION_NAME = 'Test proposals';

type Call = <Name extends OperationName>(name: Name, input: Arguments<Name>) => Promise<Output<Name>>;

async function propose(call: Call): Promise<string> {
  const account_id = PRACTICE_ACCOUNT_ID;
  const { symbols } = await call('list_symbols', { account_id });
  const { name: symbol, digits } = symbols[0] ?? { name: 'EURUSD', digits: 5 };
  const { sessions } = await call('list_sessions', { account_id, limit: 200 });
  const earlier = sessions.find(
    (session) => session.name === SESSION_NAME && session.symbol === symbol && session.mode === 'live',
  );
  const { id: session_id } =
    earlier ??
    (await call('create_external_session', { name: SESSION_NAME, symbol, mode: 'live', account_id })).session;
  await call('start_session', { session_id });

  const { candles } = await call('get_candles', { account_id, symbol, timeframe: 'D1', count: 10 });
  const { ask } = await call('get_quote', { account_id, symbol });
  const distance = sum(candles, ([, , high, low]) => high - low) / candles.length / 3;
  const request = await call('execute_trade', {
    session_id,
    side: 'buy',
    risk_percent: 0.1,
    stop_loss: toDecimals(ask - distance, digits),
    take_profit: toDecimals(ask + 2 * distance, digits),
    reasoning:
      'This is a test with practice money, not a view on the market. A real agent’s reasons would appear here.',
    wait_seconds: 0,
  });
  if (request.status !== 'denied') return request.request_id;
  throw new AppError(
    'conflict',
    `The test proposal was denied. ${request.reasons.map(({ message }) => message).join(' ')}`,
  );
}

/** Goes the whole way round, as an outside agent would: our stdio server, the pipe, and the gate. */
export async function sendTestProposal(server: Command): Promise<string> {
  const client = new Client({ name: TEST_AGENT, version: '1' });
  await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }));
  try {
    return await propose(async (name, input) => {
      const result = await client.callTool({ name, arguments: input });
      if (result.isError)
        throw new AppError('conflict', (result.content as { text: string }[])[0]?.text ?? `${name} failed.`);
      return result.structuredContent as Output<typeof name>;
    });
  } finally {
    await client.close();
  }
}
