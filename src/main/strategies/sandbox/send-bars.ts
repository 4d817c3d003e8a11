import { type Bars, sliceBars } from '../../../engine/bars';
import { sum } from '../../../shared/money';
import type { Timeframe } from '../../../shared/timeframes';
import type { Child } from './children';
import type { SandboxApi } from './sandbox.child';

/** Under a megabyte, so that the app's thread is never busy for long. */
const BARS_PER_MESSAGE = 16_384;

export type Sandbox = Child<SandboxApi>;

/** Sends a series that is held in consecutive parts. */
export async function sendBars(sandbox: Sandbox, timeframe: Timeframe, parts: readonly Bars[]): Promise<void> {
  const length = sum(parts, ({ time }) => time.length);
  let offset = 0;
  for (const part of parts) {
    const calls = [];
    for (let start = 0; start < part.time.length; start += BARS_PER_MESSAGE) {
      const piece = sliceBars(part, start, start + BARS_PER_MESSAGE);
      calls.push(sandbox.call('load', { timeframe, length, offset: offset + start, piece }));
    }
    await Promise.all(calls);
    offset += part.time.length;
  }
}
