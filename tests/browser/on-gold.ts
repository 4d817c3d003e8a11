import type { Locator, Page } from '@playwright/test';
import { exportedBars } from '../support/files';
import { test as withApp } from './fixtures';

/** Enough for an ATR, and for a card's chart. */
const BARS_BEFORE = 160;
const WAVE = [2897, 2899, 2902, 2904, 2903, 2901, 2898, 2900];
const AHEAD = [2906, 2912, 2917, 2922, 2927];

/**
 * A paused replay of gold in 15-minute bars, with a live session on it. The bid is 2900.00 and the ask 2900.10, and
 * each step takes the bid to the next of `AHEAD`.
 */
export const test = withApp.extend<{ session_id: string }>({
  session_id: [
    async ({ app, folder }, use) => {
      const closes = [...Array.from({ length: BARS_BEFORE }, (_, bar) => WAVE[bar % WAVE.length] as number), ...AHEAD];
      const bars = closes.map((close, bar): [number, number, number, number] => {
        const open = closes[bar - 1] ?? close;
        return [open, Math.max(open, close) + 0.5, Math.min(open, close) - 0.5, close];
      });
      const file = exportedBars(bars, { start: '2025-03-03T00:00:00Z', minutes: 15, digits: 2 });
      await app.call('import_history', { path: folder.write('gold.csv', file), symbol: 'XAUUSD' });
      await app.call('start_replay', { from: '2025-03-04T16:00:00Z', paused: true });
      const { session } = await app.call('create_external_session', { name: 'Gold', symbol: 'XAUUSD', mode: 'live' });
      await app.call('start_session', { session_id: session.id });
      await use(session.id);
    },
    { auto: true },
  ],
});

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });
export const group = (within: Page | Locator, name: string) => within.getByRole('group', { name, exact: true });
export const input = (within: Locator, name: string) => within.getByLabel(name, { exact: true });

export async function fill(within: Locator, values: Record<string, string | number>): Promise<void> {
  for (const [name, value] of Object.entries(values)) await input(within, name).fill(String(value));
}

export async function pick(within: Locator, name: string, option: string | RegExp): Promise<void> {
  await within.getByRole('combobox', { name, exact: true }).click();
  await within.page().getByRole('option', { name: option, exact: true }).click();
}
