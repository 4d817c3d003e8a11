import { onTestFinished } from 'vitest';
import { MODEL_ENV, startModelServer } from './model-server';
import { startRig } from './rig';

/** One reply that answers any of the three layers. */
export const CONTEXT_ANSWER = {
  analysis: '## Structure\n\nH4 makes **higher lows**.',
  commentary: 'London hours move most.',
  bias: 'bullish',
  confidence: 0.6,
  summary: 'Inflation came in soft.',
  source_numbers: [1],
};

/** The app with a provider, and one item of each context layer for EURUSD. */
export async function startContext(overrides: Parameters<typeof startRig>[0] = {}) {
  const model = await startModelServer();
  onTestFinished(model.close);
  model.always({ json: CONTEXT_ANSWER });
  const rig = await startRig({ env: MODEL_ENV, ...overrides });
  const { trader } = rig;
  await trader('save_provider', model.provider());
  const about = { name: 'Euro', symbol: 'EURUSD' };
  const timeframes = [
    { timeframe: 'H4' as const, bars: 6 },
    { timeframe: 'H1' as const, bars: 12, indicators: [{ name: 'ema' }, { name: 'atr' }] },
  ];
  return {
    ...rig,
    model,
    preparation_package_id: (await trader('create_preparation_package', { ...about, timeframes })).preparation_package
      .id,
    instrument_profile_id: (await trader('create_instrument_profile', { ...about, days: 7 })).instrument_profile.id,
    sentiment_package_id: (await trader('create_sentiment_package', about)).sentiment_package.id,
    finish: async (started: Promise<{ job_id: string | null }>) =>
      (await trader('get_job', { job_id: (await started).job_id ?? '', wait_seconds: 50 })).job,
  };
}
