import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MINUTE_MS, toIso } from '#shared/units';
import { calendarWeek } from '../../../../tests/support/calendar';
import { startContext } from '../../../../tests/support/context';
import { exportedBars } from '../../../../tests/support/files';

const START = '2025-03-03T00:00:00Z';
const MINUTES = 30;
const BARS = 200;

test('whatever happens after as_of, each layer’s prompt is the same to the byte', { timeout: 120_000 }, async () => {
  const { trader, folder, model, finish, preparation_package_id, instrument_profile_id, sentiment_package_id } =
    await startContext();
  const closeOf = (index: number) => Date.parse(START) + (index + 1) * MINUTES * MINUTE_MS;
  const eventTimes = [20, 70, 100, 130, 160].map(closeOf);

  /** Loads a world whose bars and results take a shock once they lie after `from`, and gives the three prompts. */
  async function promptsAt(asOf: number, from: number, shock: number): Promise<string[]> {
    const bars = Array.from({ length: BARS }, (_, index): [number, number, number, number] => {
      const price = 1.1 + Math.sin(index / 7) / 100;
      const jolt = closeOf(index) > from ? shock / 10_000 : 0;
      return [price + jolt, price + 0.002 + 3 * jolt, price - 0.002 - jolt, price + 0.001 + 2 * jolt];
    });
    const events = eventTimes.map((time) => ({
      date: toIso(time),
      forecast: '1',
      actual: String(time > from ? shock : 0),
    }));
    await trader('stop_replay', {});
    await trader('import_history', {
      path: folder.write('bars.csv', exportedBars(bars, { start: START, minutes: MINUTES })),
      symbol: 'EURUSD',
    });
    await trader('import_calendar', { content: calendarWeek(START, events) });
    await trader('start_replay', { from: toIso(closeOf(BARS - 2)), paused: true });
    const as_of = toIso(asOf);
    const jobs = [
      await finish(trader('generate_preparation', { preparation_package_id, as_of })),
      await finish(trader('regenerate_instrument_profile', { instrument_profile_id, as_of })),
      await finish(trader('generate_sentiment', { sentiment_package_id, as_of })),
    ];
    expect(jobs.map(({ error }) => error)).toEqual([null, null, null]);
    return model.requests.splice(0).map(({ text }) => text);
  }

  const minute = fc.integer({ min: 55 * MINUTES, max: 180 * MINUTES });
  const property = fc.asyncProperty(minute, fc.integer({ min: 1, max: 300 }), async (minutes, shock) => {
    const asOf = Date.parse(START) + minutes * MINUTE_MS;
    expect(await promptsAt(asOf, asOf, shock)).toEqual(await promptsAt(asOf, asOf, 0));
  });
  const atABarsClose: [number, number] = [96 * MINUTES, 50];
  const justBeforeIt: [number, number] = [96 * MINUTES - 1, 50];
  await fc.assert(property, { seed: 7, numRuns: 6, examples: [atABarsClose, justBeforeIt] });

  // The same shock before as_of does reach every prompt, so the comparison above can fail.
  const [calm, shocked] = [await promptsAt(closeOf(120), 0, 0), await promptsAt(closeOf(120), 0, 50)];
  expect(calm.map((prompt, index) => prompt === shocked[index])).toEqual([false, false, false]);
});
