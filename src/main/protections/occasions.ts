import type { Contract } from '../../engine/market';
import { affects, blackoutsNear, type NewsSource, nameOfEvent } from '../../engine/risk/blackout';
import type { Breach } from '../../engine/risk/breaches';
import { type Curfew, dailyCurfew, weekendCurfew } from '../../engine/risk/curfew';
import { type EpochMs, MINUTE_MS } from '../../shared/units';
import type { Agreement } from './agreements';

/** A time at which a protection is due. It acts once on each. */
export interface Occasion {
  /** The same for as long as it lasts. */
  key: string;
  why: string;
  until: EpochMs | null;
  /** Whether everything goes, or only our pending orders. */
  flattens: boolean;
  /** Absent when it concerns every symbol. */
  concerns?(contract: Contract): boolean;
  /** Whether positions in a symbol must not be closed just now. */
  spares?(contract: Contract): boolean;
}

export function breachOccasions({ protections }: Agreement, breaches: readonly Breach[]): Occasion[] {
  const flattens = protections.on_breach === 'flatten';
  return breaches.map(({ code, at, message, until }) => ({ key: `${code}:${at}`, why: message, until, flattens }));
}

export function curfewOccasions({ protections, sets: [own] }: Agreement, time: EpochMs): Occasion[] {
  const { flatten_daily_at: daily, flatten_friday_at: friday } = protections;
  const occasion = (curfew: Curfew | null, why: string): Occasion[] =>
    curfew ? [{ key: `curfew:${curfew.from}`, why, until: curfew.until, flattens: true }] : [];
  return [
    ...(friday ? occasion(weekendCurfew(own, friday, time), `The account is flattened at ${friday} on Fridays.`) : []),
    ...(daily ? occasion(dailyCurfew(own, daily, time), `The account is flattened at ${daily} each day.`) : []),
  ];
}

export function newsOccasions({ protections, sets }: Agreement, calendar: NewsSource, time: EpochMs): Occasion[] {
  if (protections.before_news === 'nothing') return [];
  const windows = blackoutsNear(sets, calendar, time, protections.news_lead_minutes * MINUTE_MS);
  const open = windows.filter(({ from }) => from <= time);
  return windows.map(({ event, to }) => ({
    key: `news:${event.currency}:${event.time}`,
    why: `${nameOfEvent(event)} is near.`,
    until: to,
    concerns: (contract) => affects(event, contract),
    flattens: protections.before_news === 'flatten',
    // Closing inside a window is itself the breach, so a position that is still open then stays.
    spares: (contract) => open.some((window) => affects(window.event, contract)),
  }));
}
