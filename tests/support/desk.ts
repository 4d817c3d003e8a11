import type { Instruction } from '#engine/fills/instructions';
import type { Order } from '#engine/holdings';
import type { Arguments } from '#shared/catalogue';
import type { Mode } from '#shared/trading';
import { exportedBars, SCRIPT_START, type ScriptedBar } from './files';
import { startRig } from './rig';

type Entry = Partial<Arguments<'execute_trade'>>;
type Change = Omit<Arguments<'execute_trade_action'>, 'reasoning'>;

export const codesOf = (result: { reasons: { code: string }[] }): string[] => result.reasons.map(({ code }) => code);

export type Desk = Awaited<ReturnType<typeof startDesk>>;

/**
 * A running session on a paused replay of scripted EURUSD bars. It starts at bid 1.10000 and ask 1.10010, so the
 * standard entry, one lot with its stop at 1.09510, risks 500 USD and 7 of commission.
 */
export async function startDesk({ bars = [1.1, 1.1] as ScriptedBar[], mode = 'live' as Mode } = {}) {
  const rig = await startRig();
  const { agent, trader } = rig;
  await trader('import_history', {
    path: rig.folder.write('bars.csv', exportedBars([1.1, ...bars])),
    symbol: 'EURUSD',
  });
  await trader('start_replay', { from: SCRIPT_START, paused: true });
  const sessionId = (await agent('create_external_session', { name: 'Desk', symbol: 'EURUSD', mode })).session.id;
  await agent('start_session', { session_id: sessionId });

  const entry = (order: Entry = {}): Arguments<'execute_trade'> => ({
    session_id: sessionId,
    side: 'buy',
    ...(order.risk_percent === undefined && { volume: 1 }),
    stop_loss: 1.0951,
    reasoning: 'A test.',
    wait_seconds: 0,
    ...order,
  });
  const propose = (order?: Entry) => agent('execute_trade', entry(order));
  const ask = (change: Change) => agent('execute_trade_action', { reasoning: 'A test.', wait_seconds: 0, ...change });
  const approve = ({ request_id }: { request_id: string }, risk_shown?: number) =>
    trader('decide_trade_request', { request_id, decision: 'approve', risk_shown });
  const byHand = (instruction: Instruction) =>
    rig.tap.broker.sender.send(instruction, {
      tag: 'by hand',
      login: 'Countersign-Practice/1',
      worstPrice: null,
      veto: () => null,
    });

  return {
    ...rig,
    sessionId,
    entry,
    propose,
    ask,
    approve,
    step: (count = 1) => trader('step_replay', { bars: count }),
    request: ({ request_id }: { request_id: string }) => agent('get_trade_request', { request_id }),
    trade: async (trade_id: string) => (await agent('get_trade', { trade_id })).trade,
    positions: async () => (await agent('list_positions', { mode })).positions,

    /** Proposes, approves, and gives the trade's id. */
    async open(order?: Entry): Promise<string> {
      const request = await approve(await propose(order));
      if (!request.trade_id) throw new Error(`The entry is ${request.status}: ${JSON.stringify(request.reasons)}`);
      return request.trade_id;
    },

    /** What a trader does in the terminal, behind the app's back. */
    byHand,
    openByHand(order: Partial<Order>) {
      const levels = { price: null, stopLoss: null, takeProfit: null, expiresAt: null };
      return byHand({ kind: 'open', symbol: 'EURUSD', side: 'sell', type: 'market', volume: 1, ...levels, ...order });
    },
  };
}
