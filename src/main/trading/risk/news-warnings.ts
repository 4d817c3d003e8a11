import type { Contract } from '#engine/market';
import { affects, blackoutsNear, type NewsSource, nameOfEvent } from '#engine/risk/blackout';
import type { Limits } from '#shared/limits';
import { type EpochMs, HOUR_MS, MINUTE_MS, toIso } from '#shared/units';

const NEAR_MS = HOUR_MS;
const MOST_WARNINGS = 3;

interface Moment {
  sets: readonly Limits[];
  calendar: NewsSource;
  contract: Contract;
  time: EpochMs;
}

export function exitWarnings({ sets, calendar, contract, time }: Moment): string[] {
  const window = blackoutsNear(sets, calendar, time).find(({ event }) => affects(event, contract));
  if (!window) return [];
  return [
    `Closing inside the news blackout for ${nameOfEvent(window.event)} may breach your firm’s rules. ` +
      `The window ends at ${toIso(window.to)}.`,
  ];
}

export function entryWarnings({ sets, calendar, contract, time }: Moment): string[] {
  const windows = blackoutsNear(sets, calendar, time, NEAR_MS).map(({ event }) => event);
  const major = calendar.between(time, time + NEAR_MS).filter(({ impact, allDay }) => impact === 'high' && !allDay);
  const inBlackout = new Set(windows.map(nameOfEvent));
  const warnings = [...windows, ...major]
    .filter((event) => event.time >= time && affects(event, contract))
    .sort((a, b) => a.time - b.time)
    .map((event) => {
      const due = `${event.currency} ${event.title} (${event.impact} impact) is due in ${Math.ceil((event.time - time) / MINUTE_MS)} min.`;
      return inBlackout.has(nameOfEvent(event))
        ? `${due} A stop or target hit in its blackout may breach your firm’s rules.`
        : due;
    });
  return [...new Set(warnings)].slice(0, MOST_WARNINGS);
}
