import type { Arguments } from '#shared/catalogue';
import { startMt5Desk } from '../mt5/mt5-desk';
import { addMt5Account, type Mt5Options } from './mt5';

/** A live session on a demo terminal, which a funded account follows at half the lots. */
export async function startFollowedDesk(leader: Mt5Options = {}) {
  const desk = await startMt5Desk(leader);
  const funded = await addMt5Account(desk, { name: 'Funded', label: 'funded' });
  const session_id = (await desk.agent('create_external_session', { name: 'Lead', symbol: 'EURUSD', mode: 'live' }))
    .session.id;
  await desk.agent('start_session', { session_id });
  const follow = (symbols = {}) =>
    desk.trader('set_followers', {
      session_id,
      followers: [{ account_id: funded.accountId, sizing: 'multiplier', multiplier: 0.5, symbols }],
    });
  await follow();

  const approve = ({ request_id }: { request_id: string }) =>
    desk.trader('decide_trade_request', { request_id, decision: 'approve' });
  const propose = (order: Partial<Arguments<'execute_trade'>> = {}) =>
    desk.agent('execute_trade', {
      session_id,
      side: 'buy',
      volume: 1,
      stop_loss: 1.0951,
      reasoning: 'A test.',
      wait_seconds: 0,
      ...order,
    });
  const cards = async () => (await desk.trader('list_cards', {})).cards;

  return {
    ...desk,
    funded,
    session_id,
    follow,
    approve,
    propose,
    cards,
    open: async (order?: Parameters<typeof propose>[0]) => (await approve(await propose(order))).trade_id as string,
    copied: () => funded.terminal.book.positions.map(({ volume }) => volume),
    async nextCard() {
      await desk.beatUntil(async () => (await cards()).length > 0);
      return (await cards())[0]?.request as Awaited<ReturnType<typeof propose>>;
    },
  };
}
