import { LRUCache } from 'lru-cache';
import {
  at,
  BAR_COLUMNS,
  type BarQuery,
  type Bars,
  barsBetween,
  concatBars,
  mapColumns,
  mergeBars,
  NO_BARS,
  selectBars,
} from '../../engine/bars';
import { TIMEFRAME_MS, type Timeframe } from '../../shared/timeframes';
import type { EpochMs } from '../../shared/units';
import type { Series } from '../brokers/practice/price-source';
import { type Format, openSqlite } from '../db/open';

export const BARS_FORMAT: Format = {
  applicationId: 0x4353_4252,
  migrations: [
    `create table series (
       source text not null, symbol text not null, timeframe text not null,
       timezone text not null, digits integer not null,
       primary key (source, symbol, timeframe));
     create table chunks (
       source text not null, symbol text not null, timeframe text not null, chunk integer not null,
       bars integer not null, first integer not null, last integer not null, columns blob not null,
       primary key (source, symbol, timeframe, chunk));`,
  ],
};

const CHUNK_BARS = 4096;
const CACHED_CHUNKS = 128;

export type SeriesName = Pick<Series, 'symbol' | 'timeframe'>;
export type SeriesHeader = Pick<Series, 'symbol' | 'timeframe' | 'timezone' | 'digits'>;
export type BarStore = ReturnType<typeof openBarStore>;
export type BarShelf = ReturnType<BarStore['shelf']>;

const chunkSpan = (timeframe: Timeframe) => TIMEFRAME_MS[timeframe] * CHUNK_BARS;
const chunkOf = (time: EpochMs, timeframe: Timeframe) => Math.floor(time / chunkSpan(timeframe));

const encode = (bars: Bars): Buffer =>
  Buffer.concat(
    BAR_COLUMNS.map((name) => new Uint8Array(bars[name].buffer, bars[name].byteOffset, bars[name].byteLength)),
  );

function decode(blob: Buffer): Bars {
  // Copied, because a Float64Array must start on an 8-byte boundary.
  const numbers = new Float64Array(new Uint8Array(blob).buffer);
  const length = numbers.length / BAR_COLUMNS.length;
  return mapColumns((_, index) => numbers.subarray(index * length, (index + 1) * length));
}

/** Bars in a database of their own, as chunks of columns that each span a fixed stretch of time. */
export function openBarStore(path: string) {
  const sqlite = openSqlite(path, BARS_FORMAT);
  const cache = new LRUCache<string, Bars>({ max: CACHED_CHUNKS });
  const ONE_SERIES = 'source = :source and symbol = :symbol and timeframe = :timeframe';
  const selectSeries = sqlite.prepare<[string], Series>(
    `select symbol, timeframe, timezone, digits, sum(bars) as bars, min(first) as first, max(last) as last
     from series join chunks using (source, symbol, timeframe) where source = ? group by symbol, timeframe`,
  );
  const selectChunk = sqlite.prepare(`select columns from chunks where ${ONE_SERIES} and chunk = :chunk`).pluck();
  const selectChunkNumbers = sqlite
    .prepare(`select chunk from chunks where ${ONE_SERIES} and chunk between :low and :high order by chunk`)
    .pluck();
  const putSeries = sqlite.prepare(
    `insert into series values (:source, :symbol, :timeframe, :timezone, :digits)
     on conflict do update set timezone = :timezone, digits = max(digits, :digits)`,
  );
  const putChunk = sqlite.prepare(
    'replace into chunks values (:source, :symbol, :timeframe, :chunk, :bars, :first, :last, :columns)',
  );

  /** The series of one source, such as imported files. Take one shelf per source and keep it. */
  function shelf(source: string) {
    let listed: Series[] | null = null;

    function load({ symbol, timeframe }: SeriesName, chunk: number): Bars {
      const key = `${source}:${symbol}:${timeframe}:${chunk}`;
      let bars = cache.get(key);
      if (!bars) {
        const blob = selectChunk.get({ source, symbol, timeframe, chunk }) as Buffer | undefined;
        bars = blob ? decode(blob) : NO_BARS;
        cache.set(key, bars);
      }
      return bars;
    }

    const write = sqlite.transaction((header: SeriesHeader, bars: Bars) => {
      const { symbol, timeframe } = header;
      putSeries.run({ source, ...header });
      const span = chunkSpan(timeframe);
      const lastChunk = chunkOf(at(bars.time, bars.time.length - 1), timeframe);
      for (let chunk = chunkOf(at(bars.time, 0), timeframe); chunk <= lastChunk; chunk++) {
        const added = barsBetween(bars, chunk * span, (chunk + 1) * span);
        if (added.time.length === 0) continue;
        const stored = load(header, chunk);
        const merged = stored.time.length === 0 ? added : mergeBars(stored, added);
        const extent = { bars: merged.time.length, first: merged.time[0], last: merged.time.at(-1) };
        putChunk.run({ source, symbol, timeframe, chunk, ...extent, columns: encode(merged) });
      }
    });

    return {
      /** Finest timeframe first. */
      series(): Series[] {
        listed ??= selectSeries.all(source).sort((a, b) => TIMEFRAME_MS[a.timeframe] - TIMEFRAME_MS[b.timeframe]);
        return listed;
      },

      read({ symbol, timeframe }: SeriesName, query: BarQuery): Bars {
        const range = { low: chunkOf(query.from, timeframe), high: chunkOf(query.to, timeframe) };
        const chunks = selectChunkNumbers.all({ source, symbol, timeframe, ...range }) as number[];
        const parts: Bars[] = [];
        let limit = query.limit;
        for (const chunk of query.keep === 'first' ? chunks : chunks.reverse()) {
          if (limit <= 0) break;
          const part = selectBars(load({ symbol, timeframe }, chunk), { ...query, limit });
          parts.push(part);
          limit -= part.time.length;
        }
        return concatBars(query.keep === 'first' ? parts : parts.reverse());
      },

      /** Merges ascending bars into a series, all of them or none. */
      write(header: SeriesHeader, bars: Bars): void {
        try {
          write(header, bars);
        } finally {
          cache.clear();
          listed = null;
        }
      },
    };
  }

  return { shelf, close: () => sqlite.close() };
}
