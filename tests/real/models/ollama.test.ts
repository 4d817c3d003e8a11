import { expect, test, vi } from 'vitest';
import { startAutopilot } from '../../support/autopilot';
import { startOllama } from './servers';

const providerAt = (origin: string, model: string) =>
  ({ kind: 'compatible', name: model, model, base_url: `${origin}/v1` }) as const;

test('Ollama’s empty list, wrong address and missing model are each named', async () => {
  const { origin, addModel } = await startOllama();
  const { trader } = await startAutopilot();
  const settings = providerAt(origin, 'small');
  const tested = async (base_url: string) => {
    const { provider } = await trader('save_provider', { ...settings, base_url });
    return (await trader('test_provider', { provider_id: provider.id })).attempt;
  };
  const { kind, base_url } = settings;
  expect(await trader('list_provider_models', { kind, base_url })).toEqual({ models: [] });
  expect((await tested(origin)).message).toContain(`try ${base_url}.`);
  expect((await tested(origin.replace('http', 'https'))).message).toContain('makes no secure connection');
  expect((await tested(base_url)).message).toContain("model 'small' not found");
  await addModel('small');
  expect(await tested(base_url)).toMatchObject({ failure: null });
});

test('a prompt that Ollama cuts places no order, and one that fits is read', { timeout: 900_000 }, async () => {
  const { origin, addModel } = await startOllama();
  const { agent, trader, session_id, cycles, session } = await startAutopilot();
  const { data_package } = await agent('create_data_package', {
    name: 'Small',
    timeframes: [{ timeframe: 'M5', bars: 2 }],
    ...{ include_account: false, include_risk: false, include_recent_trades: false, include_news: false },
  });

  async function firstCallWith(context: number) {
    await addModel(`small-${context}`, context);
    const { provider } = await trader('save_provider', providerAt(origin, `small-${context}`));
    await agent('update_session', { session_id, provider_id: provider.id, data_package_id: data_package.id });
    await agent('start_session', { session_id });
    const hasEnded = async () => (await session()).state === 'paused' || (await cycles()).at(-1)?.status === 'decided';
    await vi.waitUntil(hasEnded, { timeout: 400_000, interval: 250 });
    return (await agent('get_cycle', { cycle_id: (await cycles()).at(-1)?.id as string })).cycle.attempts[0];
  }

  // A size that no rule of thumb would suspect, and smaller than the default so that the test is quick.
  const cut = await firstCallWith(700);

  expect(cut).toMatchObject({ failure: 'cut_prompt' });
  expect((await agent('list_trade_requests', {})).requests).toEqual([]);
  const whole = await firstCallWith(4096);

  expect(whole?.failure).toBeOneOf([null, 'malformed']);
});
