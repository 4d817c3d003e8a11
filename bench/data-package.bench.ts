import { tempFolder } from '../tests/support/files';
import { serve } from '../tests/support/processes';
import { type Figure, percentile, sample, timeMs } from './measure';

const INDICATORS = ['ema', 'rsi', 'macd', 'atr', 'bollinger', 'stochastic'].map((name) => ({ name }));

export default async function measure(): Promise<Figure[]> {
  const folder = tempFolder();
  const app = await serve(folder.file('app.db'));
  const { data_package } = await app.call('create_data_package', {
    name: 'Benchmark',
    timeframes: (['H4', 'H1', 'M15'] as const).map((timeframe) => ({ timeframe, bars: 200, indicators: INDICATORS })),
  });
  const { session } = await app.call('create_external_session', {
    name: 'Benchmark',
    symbol: 'EURUSD',
    data_package_id: data_package.id,
  });
  const gather = () => app.call('execute_data_package', { session_id: session.id });

  const firstMs = await timeMs(gather);
  const samples = await sample(200, 20, () => timeMs(gather));
  const { timeframes } = await gather();
  await app.stop();
  folder.remove();
  if (timeframes.flatMap(({ candles }) => candles).length !== 600)
    throw new Error('The package was not gathered whole');

  return [
    {
      name: 'Data package, 3 × 200 bars × 6 indicators, median',
      value: percentile(samples, 50),
      unit: 'ms',
      atMost: 20,
      detail: `over HTTP; p95 ${percentile(samples, 95).toFixed(1)} ms, first call ${firstMs.toFixed(0)} ms`,
    },
  ];
}
