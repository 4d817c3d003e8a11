import type { Output } from '#shared/catalogue';
import type { ChartSeries } from '../../kit/components/chart/series';

export type PackedSeries = Output<'get_chart_series'>;

function unpackColumn(base64: string): Float64Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Float64Array(bytes.buffer);
}

const mapBars = (make: (key: keyof ChartSeries['bars']) => Float64Array): ChartSeries['bars'] => ({
  time: make('time'),
  wall: make('wall'),
  open: make('open'),
  high: make('high'),
  low: make('low'),
  close: make('close'),
});

export function unpackSeries(packed: PackedSeries) {
  // The same indicator listed twice is drawn once.
  const studies = [...new Map(packed.studies.map((study) => [study.label, study])).values()];
  return {
    era: packed.era,
    origin: packed,
    bars: mapBars((key) => unpackColumn(packed.bars[key])),
    studies: studies.map((study) => ({
      ...study,
      lines: study.lines.map((line) => ({ ...line, values: unpackColumn(line.values) })),
    })),
  };
}

export type Unpacked = ReturnType<typeof unpackSeries>;

const labelsOf = ({ studies }: Unpacked) => studies.map(({ label }) => label).join();

/** The loaded bars, brought up to date by the latest few. Null when those no longer reach back to them. */
export function withTail(loaded: Unpacked, tail: Unpacked): ChartSeries | null {
  const last = loaded.bars.time.length - 1;
  const lastTime = loaded.bars.time[last] ?? Number.NEGATIVE_INFINITY;
  const tailEnd = tail.bars.time.at(-1) ?? Number.NEGATIVE_INFINITY;
  if (loaded.era !== tail.era) return null;
  if (labelsOf(loaded) !== labelsOf(tail) || tailEnd < lastTime || tail.bars.time.length === 0) return loaded;
  const joint = tail.bars.time.indexOf(lastTime);
  if (joint < 0 || (joint === 0 && last > 0)) return null;

  function join(older: Float64Array, newer: Float64Array, cumulative = false): Float64Array {
    const joined = new Float64Array(last + newer.length - joint);
    // A running total starts from its own first bar, so the two are levelled at the last finished bar.
    const offset = cumulative ? (older[last - 1] ?? 0) - (newer[joint - 1] ?? 0) : 0;
    joined.set(older.subarray(0, last));
    joined.set(
      newer.subarray(joint).map((value) => value + offset),
      last,
    );
    return joined;
  }

  return {
    origin: loaded.origin,
    bars: mapBars((key) => join(loaded.bars[key], tail.bars[key])),
    studies: loaded.studies.map((study, index) => ({
      ...study,
      lines: study.lines.map((line, at) => {
        const newer = tail.studies[index]?.lines[at]?.values as Float64Array;
        return { ...line, values: join(line.values, newer, study.cumulative) };
      }),
    })),
  };
}
