import { describe, expect, it } from 'vitest';
import { calendarWeek } from '../../../../tests/support/calendar';
import { codesOf, startDesk } from '../../../../tests/support/desk';
import { SCRIPT_START } from '../../../../tests/support/files';
import { startRig } from '../../../../tests/support/rig';

const BLACKOUT = { news_blackout_impact: 'high', news_minutes_before: 10 } as const;

it('refuses a start date that has not come yet', async () => {
  const { trader } = await startRig();
  const startOn = (start_date: string) => trader('update_risk_settings', { account_id: 'practice', start_date });
  await expect(startOn('2026-01-16')).rejects.toThrow('has not come yet');
  expect((await startOn('2026-01-14')).status).toBe('applied');
});

describe('news currencies', () => {
  it.each([
    [['XAUUSD'], /XAUUSD is not a currency.*USD, EUR/],
    [['EUR', 'UDS'], /UDS is not a currency/],
    [['XAU'], /XAU is not a currency/],
    [['MXN'], /at least one of USD, EUR/],
    [['ALL'], /at least one of/],
    [[], /at least one of/],
  ])('refuse %j, from the trader and from an agent', async (news_currencies, cause) => {
    const { trader, agent } = await startRig();
    for (const caller of [trader, agent]) {
      await expect(caller('update_risk_settings', { ...BLACKOUT, news_currencies })).rejects.toThrow(cause);
    }
  });

  it('that were stored with a mistake are flagged, and every currency’s news blocks entries meanwhile', async () => {
    const desk = await startDesk();
    await desk.trader('import_calendar', { content: calendarWeek(SCRIPT_START, [{ date: '2025-03-04T10:10:00Z' }]) });
    const stored = JSON.stringify({ ...BLACKOUT, news_currencies: ['UDS'] });
    desk.sql("insert into stored_values (key, value) values ('limits:global', ?)", stored);
    expect(await desk.agent('get_risk_status', {})).toMatchObject({
      warnings: [expect.stringMatching(/global limits.*UDS is not a currency/)],
      blackouts: [expect.stringContaining('USD CPI')],
    });
    expect(codesOf(await desk.propose())).toEqual(['news_blackout']);
    expect((await desk.trader('update_risk_settings', { max_lots: 3 })).limits.news_currencies).toEqual(['UDS']);

    await desk.trader('update_risk_settings', { news_currencies: ['usd', 'MXN'] });
    expect((await desk.agent('get_risk_status', {})).warnings).toEqual([]);
    expect(codesOf(await desk.propose())).toEqual(['news_blackout']);
  });
});

describe('the risk status', () => {
  it('says that entries are denied while the calendar lacks the week, or no symbol is allowed', async () => {
    const { trader, agent } = await startDesk();
    const blocks = async () => codesOf({ reasons: (await agent('get_risk_status', {})).breaches });
    await trader('update_risk_settings', BLACKOUT);
    expect(await blocks()).toEqual(['calendar_outdated']);
    await trader('import_calendar', { content: calendarWeek(SCRIPT_START) });
    expect(await blocks()).toEqual([]);
    await trader('update_risk_settings', { allowed_symbols: ['EURUSD'] });
    await trader('update_risk_settings', { account_id: 'practice', allowed_symbols: ['GBPUSD'] });
    expect(await blocks()).toEqual(['symbol_not_allowed']);
  });
});

describe('a suggestion', () => {
  it('that is looser than the global limit is shown as loosening, beside that limit', async () => {
    const { agent, trader } = await startRig();
    const patch = { account_id: 'practice', max_daily_loss_percent: 5, max_lots: 2 };
    expect((await agent('update_risk_settings', patch)).status).toBe('suggested');
    expect((await trader('list_risk_suggestions', {})).suggestions[0]?.changes).toEqual([
      { label: 'Lots per order', before: 'off', after: '2', loosens: false },
      { label: 'Daily loss (%)', before: 'off (global: 3)', after: '5', loosens: true },
    ]);
  });

  it('is not made for a value that the account has already', async () => {
    const { agent, trader } = await startRig();
    const patch = { account_id: 'practice', max_daily_loss_percent: 5 };
    await trader('update_risk_settings', patch);
    expect((await agent('update_risk_settings', patch)).status).toBe('applied');
  });
});
