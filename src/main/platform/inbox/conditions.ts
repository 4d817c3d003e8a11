import { type EpochMs, SECOND_MS } from '#shared/units';
import { storedValuesByKey } from '../db/stored-value';
import type { Uses } from '../events/foundation';
import type { Inbox, NewMessage } from './inbox';

/** One failed read is no news, and neither is one good read among failures. */
export const SETTLE_MS = 5 * SECOND_MS;
/** A terminal that restarts is back well within this, and going offline has a message of its own. */
export const OFFLINE_PATIENCE_MS = 60 * SECOND_MS;

type Words = Pick<NewMessage, 'title' | 'body'>;

/** Something that is wrong for a while. */
export interface Condition extends Words {
  key: string;
  /** How long it must last before it is told. */
  patienceMs: number;
  /** What is said when it has ended. */
  over: Words;
}

interface Subject extends Pick<NewMessage, 'severity'> {
  key: string;
  name: string;
}

export interface ConditionNeeds extends Uses<'db' | 'changes' | 'clock'> {
  inbox: Inbox;
}

/** Tells the trader once that a condition has begun, and once that it has ended, across restarts too. */
export function createConditions({ db, changes, clock, inbox }: ConditionNeeds) {
  const stored = storedValuesByKey<Record<string, Words>>(db, {});
  /** For each subject, since when each condition has been otherwise than the trader was last told. */
  const untold = new Map<string, Map<string, EpochMs>>();

  /** Unless the list is `complete`, a condition that is missing from it may still hold. */
  function follow({ key: subject, name, severity }: Subject, present: Condition[], complete: boolean): void {
    const told = { ...stored(subject).get() };
    const fresh = present.filter(({ key }) => !(key in told));
    const gone = complete ? Object.entries(told).filter(([key]) => !present.some((other) => other.key === key)) : [];
    const keys = [...fresh.map(({ key }) => key), ...gone.map(([key]) => key)];
    const now = clock.now();
    const since = new Map(keys.map((key) => [key, untold.get(subject)?.get(key) ?? now]));
    untold.set(subject, since);

    const hasLasted = (key: string, durationMs: number) => now - (since.get(key) ?? now) >= durationMs;
    function tell(key: string, { title, body }: Words, level: NewMessage['severity']): void {
      changes.commit(() => {
        inbox.post({ category: 'risk', severity: level, title: `${name}: ${title}`, body });
        stored(subject).set(told);
      });
      since.delete(key);
    }

    for (const condition of fresh.filter(({ key, patienceMs }) => hasLasted(key, patienceMs))) {
      told[condition.key] = condition.over;
      tell(condition.key, condition, severity);
    }
    for (const [key, words] of gone.filter(([key]) => hasLasted(key, SETTLE_MS))) {
      delete told[key];
      tell(key, words, 'info');
    }
  }

  return { follow };
}
