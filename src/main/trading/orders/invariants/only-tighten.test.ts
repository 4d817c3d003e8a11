import { describe, expect, it } from 'vitest';
import { startDesk } from '../../../../../tests/support/desk';
import { startRig } from '../../../../../tests/support/rig';

describe('7. Agents can only tighten', () => {
  it('applies a tightening at once, and closes nothing because of it', async () => {
    const desk = await startDesk();
    await desk.open();
    const reply = await desk.agent('update_risk_settings', { max_open_positions: 0, max_daily_loss_percent: 0.001 });
    expect(reply).toMatchObject({ status: 'applied', limits: { max_open_positions: 0 } });
    await desk.step();
    expect(desk.tap.sent).toHaveLength(1);
  });

  it.each([
    { max_risk_per_trade_percent: 2 },
    { max_daily_loss_percent: null },
    { require_stop_loss: false },
    { max_open_positions: 6, max_risk_per_trade_percent: 0.5 },
    { account_id: 'practice', max_risk_per_trade_percent: 5 },
  ])('only suggests %o', async (patch) => {
    const { agent, trader } = await startRig();
    const before = await agent('get_risk_settings', { account_id: 'practice' });
    expect((await agent('update_risk_settings', patch)).status).toBe('suggested');
    await agent('update_risk_settings', patch);
    expect(await agent('get_risk_settings', { account_id: 'practice' })).toEqual(before);
    expect((await trader('list_messages', { show: 'needs_action' })).messages).toHaveLength(1);
  });

  it('applies a suggestion when the trader says so, and not when an agent does', async () => {
    const { agent, trader } = await startRig();
    await agent('update_risk_settings', { max_risk_per_trade_percent: 2 });
    const [message] = (await agent('list_messages', {})).messages;
    expect(message?.body).toMatch(/1 → 2/);
    const decision = { suggestion_id: message?.action?.id as string, decision: 'apply' } as const;
    await expect(agent('decide_risk_suggestion', decision)).rejects.toMatchObject({ code: 'forbidden' });
    await trader('decide_risk_suggestion', decision);
    expect((await agent('get_risk_settings', {})).limits.max_risk_per_trade_percent).toBe(2);
  });

  it('lets an agent halt, and only the trader lift it', async () => {
    const { agent, trader } = await startRig();
    await agent('halt_trading', { reason: 'Something is wrong.' });
    await expect(agent('lift_halt', {})).rejects.toMatchObject({ code: 'forbidden' });
    await trader('lift_halt', {});
    expect((await agent('get_briefing', {})).halt).toBeNull();
  });
});
