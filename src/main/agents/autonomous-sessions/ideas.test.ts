import { expect, it } from 'vitest';
import type { Arguments } from '#shared/catalogue';
import { startAutopilot } from '../../../../tests/support/autopilot';
import { buy } from '../../../../tests/support/decisions';

async function buyEuroFor(plan: Partial<Arguments<'create_trade_idea'>>, mode: 'live' | 'virtual' = 'virtual') {
  const auto = await startAutopilot({ session: { mode } });
  const { agent, model, session_id } = auto;
  const idea = { name: 'Dip', symbol: 'EURUSD', thesis: 'It turns.', ...plan };
  const trade_idea_id = (await agent('create_trade_idea', idea)).trade_idea.id;
  await agent('update_session', { session_id, idea_ids: [trade_idea_id] });
  model.next({ json: buy({}, { idea_id: trade_idea_id }) });
  const [outcome] = (await auto.start()).outcomes;
  const status = async () => (await agent('get_trade_idea', { trade_idea_id })).trade_idea.status;
  return { ...auto, trade_idea_id, outcome, status };
}

it.each([
  [{ symbol: 'XAUUSD' }, 'It named a trade idea for XAUUSD, and the order is for EURUSD.'],
  [{ side: 'sell' as const }, 'It named a trade idea to sell, and the order is to buy.'],
])('a EURUSD buy does not execute the idea %o', async (plan, cause) => {
  const { outcome, status, agent } = await buyEuroFor(plan);
  expect(outcome?.reasons).toEqual([cause]);
  expect(await status()).toBe('active');
  expect((await agent('list_active_trades', {})).trades).toEqual([]);
});

it('an idea is executed under another spelling of its symbol', async () => {
  expect(await (await buyEuroFor({ symbol: 'eur/usd', side: 'buy' })).status()).toBe('executed');
});

it('an idea that was rewritten for gold while the card waited stays active', async () => {
  const { trader, trade_idea_id, outcome, status } = await buyEuroFor({}, 'live');
  await trader('update_trade_idea', { trade_idea_id, symbol: 'XAUUSD' });
  const decided = await trader('decide_trade_request', { request_id: outcome?.request_id ?? '', decision: 'approve' });
  expect([decided.status, await status()]).toEqual(['done', 'active']);
});
