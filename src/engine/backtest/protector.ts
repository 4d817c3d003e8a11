import type { Reason } from '#shared/denials';
import { type EpochMs, MINUTE_MS } from '#shared/units';
import { at, indexAtOrAfter } from '../bars';
import type { Contract } from '../market';
import { blackoutsNear, type NewsSource } from '../risk/blackout';
import { type Breach, followBreaches, type NextLook, nextLook, reasonOfBreach } from '../risk/breaches';
import { nextTimeOfDay } from '../risk/curfew';
import {
  type Agreed,
  breachOccasions,
  breachSetsOf,
  type Occasion,
  reasonsToWait,
  timedOccasions,
} from '../risk/occasions';
import type { RiskSnapshot } from '../risk/snapshot';

const NEVER = Number.POSITIVE_INFINITY;

/** An account's protections in a simulation. It knows when the next may be due, so no bar has to ask. */
export class Protector {
  /** No occasion begins before this. */
  dueAt: EpochMs;
  #breaches: Breach[] = [];
  readonly #agreed: Agreed;
  readonly #news: NewsSource;
  readonly #contract: Contract;
  readonly #newsOnsets: { time: Float64Array };

  constructor(agreed: Agreed, news: NewsSource, contract: Contract, time: EpochMs) {
    const { before_news, news_lead_minutes } = agreed.protections;
    const windows = before_news === 'nothing' ? [] : blackoutsNear(agreed.sets, news, time, NEVER);
    this.#newsOnsets = { time: Float64Array.from(windows, ({ from }) => from - news_lead_minutes * MINUTE_MS).sort() };
    this.#agreed = agreed;
    this.#news = news;
    this.#contract = contract;
    this.dueAt = this.#onsetAfter(time);
  }

  #onsetAfter(time: EpochMs): EpochMs {
    const { protections, sets } = this.#agreed;
    const onsets = this.#newsOnsets;
    const next = indexAtOrAfter(onsets, time + 1);
    const clockTimes = [protections.flatten_daily_at, protections.flatten_friday_at];
    return Math.min(
      next < onsets.time.length ? at(onsets.time, next) : NEVER,
      ...clockTimes.map((clockTime) => (clockTime ? nextTimeOfDay(sets[0], clockTime, time) : NEVER)),
    );
  }

  /** Holds the trader's own limits, with their buffer, against the account. A new breach is due at once. */
  follow(snapshot: RiskSnapshot): NextLook {
    const sets = breachSetsOf(this.#agreed);
    const { buffer_percent: buffer } = this.#agreed.protections;
    const { standing, fresh } = followBreaches(this.#breaches, sets, snapshot, buffer);
    this.#breaches = standing;
    if (fresh.length > 0) this.dueAt = Math.min(this.dueAt, snapshot.time);
    return nextLook(sets, snapshot, standing, buffer);
  }

  /** Why an entry may not be made at the moment that was last followed. */
  bar(time: EpochMs): Reason | undefined {
    const [breach] = this.#breaches;
    if (breach) return reasonOfBreach(breach);
    return reasonsToWait(timedOccasions(this.#agreed, this.#news, time), this.#contract)[0];
  }

  /** The occasions that stand at `time`. Whoever takes them acts on them, and the next is due later. */
  take(time: EpochMs): Occasion[] {
    this.dueAt = this.#onsetAfter(time);
    return [...breachOccasions(this.#agreed, this.#breaches), ...timedOccasions(this.#agreed, this.#news, time)].filter(
      ({ concerns }) => concerns?.(this.#contract) ?? true,
    );
  }
}
