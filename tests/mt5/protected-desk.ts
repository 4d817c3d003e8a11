import type { Mt5Options } from '../support/mt5';
import { startMt5Desk } from './mt5-desk';

export type ProtectedDesk = Awaited<ReturnType<typeof startProtectedDesk>>;

/** 100,000 USD under the default 3% daily limit, which flattens at a breach. */
export async function startProtectedDesk(options: Mt5Options = {}) {
  const desk = await startMt5Desk(options);
  await desk.trader('set_protections', { account_id: desk.accountId, on_breach: 'flatten', buffer_percent: 0 });
  const status = () => desk.agent('get_risk_status', {});

  /** Lets the monitor look about once a second for this long. */
  async function watchFor(seconds: number): Promise<void> {
    const until = desk.clock.now() + seconds * 1000;
    await desk.beatUntil(() => desk.clock.now() >= until);
  }

  return {
    ...desk,
    status,
    watchFor,
    /** Two lots at 1.1001, bought in the terminal. */
    buyTwoLots: () => desk.terminal.byHand({ symbol: 'EURUSD', type: 0, volume: 2, sl: 1.05 }),
    /** Moves EURUSD to where those two lots lose this many dollars. */
    lose: (dollars: number) => desk.terminal.setPrice('EURUSD', Number((1.1001 - dollars / 200_000).toFixed(5))),
    untilFlat: () => desk.beatUntil(() => desk.terminal.book.positions.length === 0),
    /** Oldest first. */
    riskMessages: async () => (await desk.messages()).filter(({ category }) => category === 'risk').reverse(),
  };
}
