import type { AnswerFormat } from '#shared/catalogue/providers';
import { storedValuesByKey } from '../db/stored-value';
import type { Uses } from '../events/foundation';
import type { Provider } from './providers';

interface Habit {
  format: AnswerFormat;
  countsTokens: boolean;
}

const USUAL: Habit = { format: 'json_schema', countsTokens: true };

const serviceOf = ({ kind, base_url, model }: Provider) => JSON.stringify([kind, base_url, model]);

export type Habits = ReturnType<typeof createHabits>;

/** What calls have shown about a provider's server. It is forgotten when the address or the model changes. */
export function createHabits({ db }: Uses<'db'>) {
  const stored = storedValuesByKey<{ service: string; habit: Habit } | null>(db, null);
  const storedFor = ({ id }: Provider) => stored(`provider_habits:${id}`);

  function of(provider: Provider): Habit {
    const known = storedFor(provider).get();
    return known?.service === serviceOf(provider) ? known.habit : USUAL;
  }

  return {
    of,
    learn<Key extends keyof Habit>(provider: Provider, key: Key, value: Habit[Key]): void {
      const habit = of(provider);
      if (habit[key] === value) return;
      storedFor(provider).set({ service: serviceOf(provider), habit: { ...habit, [key]: value } });
    },
  };
}
