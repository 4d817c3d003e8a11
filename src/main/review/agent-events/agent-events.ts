import { setImmediate as nextTurn } from 'node:timers/promises';
import { latestBars } from '#engine/bars';
import type { HandlersFor, Input, Output } from '#shared/catalogue';
import type { eventOperations } from '#shared/catalogue/agent-events';
import { AppError, hasCode } from '#shared/errors';
import { SECOND_MS, toIso } from '#shared/units';
import type { Venue, Venues } from '../../markets/accounts/venues';
import { resolveSymbol } from '../../markets/brokers/symbols';
import type { Uses } from '../../platform/events/foundation';
import { within } from '../../platform/runtime/clock';
import { barCloses, type Series } from './bar-closes';
import { type Cursor, cursorText, eraOf, readCursor } from './cursor';
import { createRecordedEvents, type RecordNeeds } from './recorded-events';
import type { Happening } from './trade-events';

/** Of those in the record, and of bars. */
const MOST_EVENTS = 30;

type Asked = Input<'wait_for_events'>;

interface Needs extends RecordNeeds, Uses<'changes' | 'clock'> {
  venues: Venues;
}

/** A broker that is offline cannot say whether it has a symbol, and the wait goes on for everything else. */
async function seriesOf({ feed }: Venue, { kinds, bars = [] }: Asked): Promise<Series[]> {
  if (kinds?.includes('bar_close') && bars.length === 0)
    throw new AppError('invalid_input', 'To hear of a bar’s close, give bars, each with a symbol and a timeframe.');
  const series = new Map<string, Series>();
  for (const { symbol: given, timeframe } of bars) {
    const symbol = await resolveSymbol(feed, given);
    // A replay refuses a timeframe that it cannot build.
    await feed.bars(symbol, timeframe, latestBars(1));
    series.set(`${symbol} ${timeframe}`, { symbol, timeframe });
  }
  return [...series.values()];
}

export function createAgentEvents(needs: Needs) {
  const { changes, clock, venues } = needs;
  const record = createRecordedEvents(needs);
  const closing = new AbortController();

  const present = (venue: Venue): Cursor => ({
    seq: record.lastSeq(),
    marketTime: venue.feed.now(),
    era: eraOf(venue),
  });

  /** One call's reading. Each `look` gives what is new and moves the cursor past it. */
  function follow(venue: Venue, asked: Asked) {
    const cursor = asked.after === undefined ? present(venue) : readCursor(asked.after);
    const notes = new Set<string>();
    let series: Series[] | undefined;
    if (cursor.seq > record.lastSeq()) {
      notes.add('The cursor is ahead of the record, as after a restored backup, so events start from now.');
      cursor.seq = record.lastSeq();
    }
    const isWanted = ({ kind, account_id }: Happening) =>
      (asked.kinds?.includes(kind) ?? true) && (!asked.account_id || !account_id || account_id === venue.account.id);

    async function lookAtBars() {
      if (cursor.era !== eraOf(venue)) {
        if (asked.bars)
          notes.add(
            'The cursor is from another account’s market clock, or that has started over, so bars start from now.',
          );
        Object.assign(cursor, { marketTime: venue.feed.now(), era: eraOf(venue) });
      }
      try {
        series ??= await seriesOf(venue, asked);
        const { events, until, hasMore } = await barCloses(venue, series, cursor.marketTime, MOST_EVENTS);
        cursor.marketTime = until;
        return { events, hasMore };
      } catch (error) {
        if (!hasCode(error, 'unavailable')) throw error;
        notes.add(`Bars could not be read for a time, and a later call gives any that were missed. ${error.message}`);
        return { events: [], hasMore: false };
      }
    }

    async function look() {
      const bars = await lookAtBars();
      closing.signal.throwIfAborted();
      const recorded = record.after(cursor.seq, MOST_EVENTS, isWanted);
      cursor.seq = recorded.seq;
      const closes = bars.events.map((event) => ({ ...event, time: toIso(clock.now()) }));
      return { events: [...recorded.events, ...closes], hasMore: recorded.hasMore || bars.hasMore };
    }

    return { cursor, notes, look };
  }

  async function wait(asked: Asked, signal: AbortSignal): Promise<Output<'wait_for_events'>> {
    const venue = venues.get(asked.account_id);
    const { cursor, notes, look } = follow(venue, asked);
    const deadline = clock.now() + asked.wait_seconds * SECOND_MS;
    let stirred = Promise.withResolvers<void>();
    const stops = [
      changes.on('', ({ action }) => record.tellsOf(action) && stirred.resolve()),
      venues.onTick((accountId) => (asked.bars && accountId === venue.account.id ? stirred.resolve() : undefined)),
    ];
    try {
      for (;;) {
        // Made before the look, so that a change during it is not slept through.
        stirred = Promise.withResolvers();
        const { events, hasMore } = await look();
        if (events.length > 0 || signal.aborted || (!hasMore && clock.now() >= deadline)) {
          if (hasMore) notes.add('More may have happened. Call again with this cursor.');
          return { events, cursor: cursorText(cursor), notes: [...notes] };
        }
        await (hasMore ? nextTurn() : within(clock, deadline - clock.now(), stirred.promise, signal));
        closing.signal.throwIfAborted();
      }
    } finally {
      for (const stop of stops) stop();
    }
  }

  const handlers: HandlersFor<typeof eventOperations> = {
    wait_for_events: (asked, { signal }) => wait(asked, AbortSignal.any([signal, closing.signal])),
  };

  return {
    handlers,
    cursorNow: (): string => cursorText(present(venues.get(undefined))),
    close: () =>
      closing.abort(new AppError('unavailable', 'Countersign is quitting. The same cursor works once it is back.')),
  };
}
