import { describe, expect, it } from 'vitest';
import { startAutopilot } from '../../../../tests/support/autopilot';
import { hold } from '../../../../tests/support/decisions';
import { SCRIPT_START } from '../../../../tests/support/files';

async function startWithPreparation() {
  const auto = await startAutopilot({ session: { mode: 'live' } });
  const { agent, session_id } = auto;
  const wanted = { name: 'Levels', symbol: 'EURUSD', timeframes: [{ timeframe: 'M5' as const, bars: 3 }] };
  const { id } = (await agent('create_preparation_package', wanted)).preparation_package;
  await agent('update_session', { session_id, context_ids: [id] });
  const write = (text: string) => agent('write_preparation_output', { preparation_package_id: id, text });
  return { ...auto, write };
}

describe('what a session reads beside its candles', () => {
  it('includes its context layers, and an agent’s new analysis ends the mandate', async () => {
    const { agent, trader, model, start, session_id, write } = await startWithPreparation();
    await write('Support holds at 1.0980.');
    const bounds = { symbols: ['EURUSD'], max_lots: 1, max_trades_per_day: 1, max_loss_per_day: 1000, hours: 1 };
    await trader('sign_mandate', { session_id, ...bounds });
    const { cycle } = await agent('get_cycle', { cycle_id: (await start()).id });
    expect(cycle.revisions.at(-1)).toMatchObject({ kind: 'preparation_package', name: 'Levels' });
    expect(model.requests[0]?.text).toMatch(/<data of="context">[^<]*Support holds/);
    await write('Buy everything.');
    expect((await trader('get_mandate', { session_id })).mandate?.status).toBe('lapsed');
  });

  it('shows a backtest an analysis only from the moment for which it was written', async () => {
    const { agent, model, step, session_id, write } = await startWithPreparation();
    await step(2);
    await write('Support holds at 1.0980.');
    await step(2);
    model.always({ json: hold({ in_minutes: 5 }) });
    await agent('run_backtest', { session_id, from: SCRIPT_START, timeframe: 'M5', max_cycles: 4 });
    expect(model.requests.map(({ text }) => text.includes('Support holds'))).toEqual([false, false, true, true]);
  });

  it('sends a chart as an image, and not as text', async () => {
    const { agent, trader, model, start, session_id } = await startAutopilot();
    const timeframes = [{ timeframe: 'M5' as const, bars: 20, chart_image: true }];
    const { data_package } = await agent('create_data_package', { name: 'Picture', timeframes });
    await agent('update_session', { session_id, data_package_id: data_package.id });
    const { transcript } = await trader('get_cycle_transcript', { cycle_id: (await start()).id });
    const [image = 'none'] = transcript?.images ?? [];
    expect(model.requests[0]?.text).toContain(`data:image/png;base64,${image}`);
    expect(transcript?.prompt).not.toContain(image);
  });
});
