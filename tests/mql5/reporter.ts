import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { StandIn } from '../mt5/terminal';
import { attach, type Functions } from './program';

const ABSENT = '-9223372036854775808';
const HOUR = 3600;
const PERIODS: Record<string, string> = { 15: 'PERIOD_M15', 16385: 'PERIOD_H1' };

/** `kinds` are the importance, the type, the time's mode, the unit and the multiplier, as MQL5 numbers them. */
interface Event {
  /** On the server's clock. */
  at: string;
  currency: string;
  country: string;
  name: string;
  kinds: number[];
  figures?: (number | null)[];
}

/** The reporter's own source on a chart, with one indicator installed: Mine/Bands, whose second buffer has gaps. */
export async function attachReporter(terminal: StandIn) {
  const folder = join(terminal.info.data_path, 'MQL5/Indicators/Mine');
  mkdirSync(folder, { recursive: true });
  for (const file of ['Bands.ex5', 'Source only.mq5']) writeFileSync(join(folder, file), '');
  const state = {
    charts: [
      ['CountersignReporter', 'EURUSD', 16385],
      ['', 'EURUSD', 15],
      ['Grid\tmästare', 'XAUUSD', 15],
    ],
    /** Null when the calendar times out. */
    events: [] as Event[] | null,
    /** How many looks an indicator takes to be calculated. Negative when it does not load. */
    loading: 2,
    created: [] as string[][],
    handles: 0,
    error: 0,
  };
  const failWith = (error: number) => Object.assign(state, { error }) && -1;
  const wallSeconds = () => Math.floor(terminal.wallNow() / 1000);
  const secondsOf = ({ at }: Event) => Date.parse(`${at}Z`) / 1000;
  const lastBars = (count: string) => Array.from({ length: Number(count) }, (_, index) => Number(count) - 1 - index);
  const functions: Functions = {
    GetLastError: () => state.error,
    ResetLastError: () => void failWith(0),
    TimeTradeServer: () => wallSeconds() - 1,
    EnumToString: (period) => PERIODS[period],
    ChartFirst: () => 0,
    ChartNext: (chart) => (Number(chart) + 1 < state.charts.length ? Number(chart) + 1 : -1),
    ChartGetString: (chart) => state.charts[Number(chart)]?.[0],
    ChartSymbol: (chart) => state.charts[Number(chart)]?.[1],
    ChartPeriod: (chart) => state.charts[Number(chart)]?.[2],
    CalendarValueHistory(from, to) {
      if (!state.events) return failWith(5401);
      const values = state.events
        .map((event, id) => [id, secondsOf(event), ...[0, 1, 2].map((at) => event.figures?.[at] ?? ABSENT)])
        .filter(([, time = 0]) => Number(from) <= Number(time) && Number(time) <= Number(to));
      return [values.length, ...values.flat()];
    },
    CalendarEventById: (id) => [true, ...(state.events?.[Number(id)]?.kinds ?? []), state.events?.[Number(id)]?.name],
    CalendarCountryById: (id) => [true, state.events?.[Number(id)]?.currency, state.events?.[Number(id)]?.country],
    IndicatorCreate(symbol, timeframe, params) {
      state.created.push([symbol, timeframe, ...params.trim().split('\n')]);
      return state.loading < 0 ? failWith(4802) : ++state.handles;
    },
    IndicatorRelease: () => state.handles-- > 0,
    BarsCalculated: () => (state.loading > 0 && state.loading-- ? -1 : 50),
    CopyTime: (_symbol, _timeframe, _start, count) => [
      count,
      ...lastBars(count).map((back) => (Math.floor(wallSeconds() / HOUR) - back) * HOUR),
    ],
    CopyBuffer(_handle, buffer, _start, count) {
      if (Number(buffer) > 1) return failWith(4806);
      const valueAt = (back: number) => (buffer === '0' ? 1.1 - back / 1000 : back === 1 ? 0 : Number.MAX_VALUE);
      return [count, ...lastBars(count).map(valueAt)];
    },
  };
  const program = await attach('CountersignReporter.mq5', terminal, functions);
  await program.onTimer();

  return {
    ...program,
    state,
    /** Lets the reporter look until `work` has ended. */
    async during<T>(work: Promise<T>): Promise<T> {
      const ended = Promise.allSettled([work]);
      while (!(await Promise.race([ended, sleep(30)]))) await program.onTimer();
      return work;
    },
  };
}
