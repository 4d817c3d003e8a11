import type { Reason } from '#shared/denials';
import type { LimitName, Limits } from '#shared/limits';
import type { Lots, Money } from '#shared/units';
import { sizeIn } from '#shared/volumes';
import { floorToStep, roundToStep } from '../steps';
import { asEntryFinds, type Entry, exposureOfEntry } from './entry';
import { countedUnder, EXPOSURE_RULES } from './exposure-limits';
import { type LINES, type LineCode, linesOf } from './lines';
import type { Objection, Rule } from './objection';
import { ORDER_RULES } from './order-limits';
import { openRiskOf, type RiskSnapshot } from './snapshot';
import { sureEquity } from './unshown-loss';
import { worstCase } from './worst-case';

export { shareOf } from './lines';

/** The settings that draw a line, and those that the streak, the breaks, the blackout, the keeper, the tally and the challenge read. */
type JudgedElsewhere =
  | (typeof LINES)[LineCode]['setBy'][number]
  | ('max_loss_streak' | 'loss_streak_cooldown_minutes')
  | ('no_entry_days' | 'no_entry_hours' | 'max_losses_per_day' | 'pause_after_loss_minutes')
  | `news_${'blackout_impact' | 'minutes_before' | 'minutes_after' | 'currencies'}`
  | ('day_start_time' | 'day_start_zone' | 'flat_by_time' | 'initial_capital' | 'count_foreign_trades')
  | `challenge_${'target_percent' | 'min_trading_days' | 'max_best_day_percent'}`;

const ON_CHANGES = { ...ORDER_RULES, require_stop_loss: worstCase };
/** A limit that nothing judges is missing here, and so does not compile. */
const ON_ENTRIES: Record<Exclude<LimitName, JudgedElsewhere>, Rule> = { ...ON_CHANGES, ...EXPOSURE_RULES };
const CHANGE_RULES = Object.values(ON_CHANGES);
const ENTRY_RULES = Object.values(ON_ENTRIES);

const othersThan = (entry: Entry, limits: Limits, snapshot: RiskSnapshot) =>
  countedUnder(limits, snapshot).filter(({ ticket }) => ticket !== entry.replaces);

/** Every limit of one set that an entry would break. Exits never come here. */
export function objectionsTo(entry: Entry, limits: Limits, present: RiskSnapshot): Objection[] {
  const snapshot = asEntryFinds(present, entry);
  const given = { limits, snapshot, entry, others: othersThan(entry, limits, snapshot) };
  const objections: Objection[] = [];
  // A backtest comes here at every entry, and `flatMap` is slow.
  for (const rule of entry.replaces === null ? ENTRY_RULES : CHANGE_RULES) {
    const found = rule(given);
    if (Array.isArray(found)) objections.push(...found);
    else if (found) objections.push(found);
  }
  return objections;
}

/** The largest volume, up to the entry's own, to which no size limit objects. Zero when there is none. */
export function largestVolume({ contract, held }: Entry, objections: readonly Objection[]): Lots {
  const { volumeStep, volumeMin } = contract;
  const volumeAt = (steps: number) => roundToStep(steps * volumeStep, volumeStep);
  let [passing, failing] = [0, Math.round(floorToStep(held.volume, volumeStep) / volumeStep) + 1];
  while (failing - passing > 1) {
    const middle = Math.floor((passing + failing) / 2);
    if (objections.every(({ passesAt }) => passesAt?.(volumeAt(middle)) ?? true)) passing = middle;
    else failing = middle;
  }
  return volumeAt(passing) < volumeMin ? 0 : volumeAt(passing);
}

export const oneForEachRule = <T extends Reason>(reasons: readonly T[]): T[] =>
  reasons.filter(({ code }, index) => reasons.findIndex((other) => other.code === code) === index);

/** One reason for each rule that objects. Those about size end with the volume that would satisfy them all. */
export function reasonsFrom(entry: Entry, objections: readonly Objection[]): Reason[] {
  if (objections.length === 0) return [];
  const volume = entry.replaces === null ? largestVolume(entry, objections) : null;
  const advice = volume
    ? ` The largest volume that passes every size limit is ${sizeIn(entry.contract, volume)}.`
    : ' No volume would pass with this stop.';
  return oneForEachRule(objections).map(({ code, message, passesAt }) => ({
    code,
    message: passesAt && volume !== null ? message + advice : message,
  }));
}

/** What would be left above the daily floor and the drawdown's if this stop and every other were hit. Null where that is unknown. */
export function headroomAfter(sets: readonly Limits[], present: RiskSnapshot, entry: Entry): Money | null {
  const snapshot = asEntryFinds(present, entry);
  const left: Money[] = [];
  for (const limits of sets) {
    const floors = linesOf(limits, snapshot).filter(({ code }) => code === 'daily_loss' || code === 'drawdown');
    if (floors.length === 0) continue;
    const atRisk = openRiskOf([...othersThan(entry, limits, snapshot), exposureOfEntry(entry, snapshot.time)]);
    if (atRisk === null) return null;
    left.push(sureEquity(snapshot) - Math.max(...floors.map(({ level }) => level)) - atRisk);
  }
  return left.length === 0 ? null : Math.min(...left);
}
