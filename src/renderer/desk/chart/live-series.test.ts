import { describe, expect, it } from 'vitest';
import { unpackSeries, withTail } from './live-series';

const pack = (values: number[]) => btoa(String.fromCharCode(...new Uint8Array(Float64Array.from(values).buffer)));

function seriesOf(times: number[], closes: number[], era = 'first') {
  const [time, close] = [pack(times), pack(closes)];
  const lines = [{ name: 'value', style: 'line' as const, values: pack(closes.map((_, index) => index)) }];
  return unpackSeries({
    account_id: 'practice',
    feed: 'simulated',
    era,
    digits: 5,
    timezone: 'UTC',
    bars: { time, wall: time, open: close, high: close, low: close, close },
    studies: [{ label: 'count', pane: 'own', guides: [], cumulative: true, lines }],
  });
}

describe('a live chart', () => {
  const loaded = seriesOf([1, 2, 3, 4], [10, 20, 30, 40]);

  it('finishes its last bar, adds new ones, and carries a running total on', () => {
    const joined = withTail(loaded, seriesOf([3, 4, 5], [30, 44, 50]));
    expect(joined?.bars.close).toEqual(Float64Array.of(10, 20, 30, 44, 50));
    expect(joined?.studies[0]?.lines[0]?.values).toEqual(Float64Array.of(0, 1, 2, 3, 4));
  });

  it('ignores an answer that is older than its bars', () => {
    expect(withTail(loaded, seriesOf([2, 3], [20, 29]))).toBe(loaded);
  });

  it('must reload after a gap, or when a replay starts over', () => {
    expect(withTail(loaded, seriesOf([6, 7], [60, 70]))).toBeNull();
    expect(withTail(loaded, seriesOf([3, 4], [30, 40], 'second'))).toBeNull();
  });
});
