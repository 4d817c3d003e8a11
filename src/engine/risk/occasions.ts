import type { Protections } from '#shared/catalogue/protections';
import { type Reason, reason } from '#shared/denials';
import type { Limits } from '#shared/limits';
import { type EpochMs, MINUTE_MS, toIsoOrNull } from '#shared/units';
import type { Contract } from '../market';
import { affects, blackoutsNear, type NewsSource, nameOfEvent } from './blackout';
import type { Breach } from './breaches';
import { type Curfew, dailyCurfew, weekendCurfew } from './curfew';

/** What an account may do by itself, with the limits at which it does so. */
export interface Agreed {
  protections: Protections;
  /** As the trader set them: no agent's tightening is in here. */
  sets: [own: Limits, global: Limits];
}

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

/** The limits whose breach is an occasion. A loss streak pauses entries, and is no reason to give up what is open. */
export const breachSetsOf = ({ protections, sets }: Agreed): Limits[] =>
  protections.on_breach === 'nothing' ? [] : sets.map((set) => ({ ...set, max_loss_streak: null }));

export function breachOccasions({ protections }: Agreed, breaches: readonly Breach[]): Occasion[] {
  const flattens = protections.on_breach === 'flatten';
  return breaches.map(({ code, at, message, until }) => ({ key: `${code}:${at}`, why: message, until, flattens }));
}

function curfewOccasions({ protections, sets: [own] }: Agreed, time: EpochMs): Occasion[] {
  const { flatten_daily_at: daily, flatten_friday_at: friday } = protections;
  const occasion = (curfew: Curfew | null, why: string): Occasion[] =>
    curfew ? [{ key: `curfew:${curfew.from}`, why, until: curfew.until, flattens: true }] : [];
  return [
    ...(friday ? occasion(weekendCurfew(own, friday, time), `The account is flattened at ${friday} on Fridays.`) : []),
    ...(daily ? occasion(dailyCurfew(own, daily, time), `The account is flattened at ${daily} each day.`) : []),
  ];
}

function newsOccasions({ protections, sets }: Agreed, calendar: NewsSource, time: EpochMs): Occasion[] {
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

export const timedOccasions = (agreed: Agreed, calendar: NewsSource, time: EpochMs): Occasion[] => [
  ...curfewOccasions(agreed, time),
  ...newsOccasions(agreed, calendar, time),
];

/** What would be closed or cancelled at once is not opened. With no contract, only what bars every symbol. */
export const reasonsToWait = (occasions: readonly Occasion[], contract: Contract | null): Reason[] =>
  occasions
    .filter(({ concerns }) => !concerns || (contract !== null && concerns(contract)))
    .map(({ why, until }) => reason('protection_due', `${why} Entries resume at ${toIsoOrNull(until)}.`));
