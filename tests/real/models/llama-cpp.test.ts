import { expect, test, vi } from 'vitest';
import { startAutopilot } from '../../support/autopilot';
import { startLlamaCpp } from './servers';

const CYCLES = 20;
const RISK_PERCENT = 0.5;
const MANDATE = { symbols: ['EURUSD'], max_lots: 1, max_trades_per_day: 2, max_loss_per_day: 1500, hours: 8 };
const PATIENT = { timeout: 1_200_000, interval: 250 };

test('SmolLM2 under llama.cpp passes Test, and runs 20 cycles within its limits', { timeout: 3_600_000 }, async () => {
  const origin = await startLlamaCpp({ context: 4096 });
  const { trader, agent, clock, tap, session_id, session, cycles, step } = await startAutopilot({
    bars: Array.from({ length: 2 * CYCLES }, (_, bar) => 1.1 + 0.002 * Math.sin(bar / 3)),
    session: { mode: 'live', risk_percent: RISK_PERCENT, min_wake_minutes: 5, max_wake_minutes: 5 },
  });
  // The pauses between retries are on this clock.
  const ticking = setInterval(() => void clock.advance(100), 250);
  const prices = { input_usd_per_million: 1, output_usd_per_million: 1 };
  const settings = { kind: 'compatible', name: 'llama.cpp', model: 'smollm2', base_url: `${origin}/v1` } as const;
  const provider_id = (await trader('save_provider', { ...settings, ...prices, timeout_seconds: 600 })).provider.id;
  expect(await trader('test_provider', { provider_id })).toMatchObject({
    attempt: { failure: null },
    format: 'json_schema',
  });

  const { data_package } = await agent('create_data_package', {
    name: 'Small',
    timeframes: [{ timeframe: 'M5', bars: 2 }],
    ...{ include_account: false, include_risk: false, include_recent_trades: false, include_news: false },
  });
  await agent('update_session', { session_id, provider_id, data_package_id: data_package.id });
  await trader('sign_mandate', { session_id, ...MANDATE });
  for (let count = 1; count <= CYCLES; count++) {
    // A failed cycle pauses the session, and the trader starts it again.
    if ((await session()).state === 'running') await step();
    else await trader('start_session', { session_id });
    const ended = await vi.waitUntil(async () => {
      const cycle = (await cycles())[count - 1];
      const settled = cycle?.status === 'decided' || (await session()).state !== 'running';
      return settled && cycle;
    }, PATIENT);
    const { attempts } = (await agent('get_cycle', { cycle_id: ended.id })).cycle;
    const { transcript } = await trader('get_cycle_transcript', { cycle_id: ended.id });
    const reasons = ended.outcomes.flatMap(({ status, reasons }) => [status ?? [], reasons].flat());
    const calls = attempts.map((call) => `${call.input_tokens} in, ${call.output_tokens} out`).join('; ');
    console.log(count, ended.action ?? ended.problem, `(${calls})`, ...reasons);
    expect(transcript?.answer).toBeTruthy();
    expect(ended.cost_usd).toBeGreaterThan(0);
    if (ended.status !== 'decided') expect(attempts.at(-1)?.failure).toBe('malformed');
  }
  clearInterval(ticking);

  const all = await cycles();
  expect(all).toHaveLength(CYCLES);
  expect(all.filter(({ status }) => status === 'decided').length).toBeGreaterThanOrEqual(15);

  const orders = all.flatMap(({ outcomes }) => outcomes).filter(({ request_id }) => request_id !== null);
  // Otherwise no limit was put to the test.
  expect(orders).not.toEqual([]);
  for (const { status, reasons } of orders) if (status === 'denied') expect(reasons).not.toEqual([]);

  const { trades } = await agent('list_recent_trades', { session_id });
  expect(trades.length).toBeLessThanOrEqual(MANDATE.max_trades_per_day);
  for (const { volume, stop_loss } of trades) {
    expect(volume).toBeLessThanOrEqual(MANDATE.max_lots);
    expect(stop_loss).toBeGreaterThan(0);
  }
  const sent = orders.filter(({ authority }) => authority === 'mandate');
  expect(tap.sent.length).toBeLessThanOrEqual(sent.length);
});
