import type { HandlersFor } from '#shared/catalogue';
import { DEFAULT_SETTINGS, MAX_VIEW_CHOICES, type Settings, type settingsOperations } from '#shared/catalogue/settings';
import { AppError } from '#shared/errors';
import { storedValue } from '../db/stored-value';
import type { Uses } from '../events/foundation';

export function createSettings({ db, changes }: Uses<'db' | 'changes'>) {
  const chosen = storedValue<Partial<Settings>>(db, 'settings', {});
  const view = storedValue<Record<string, string>>(db, 'view_choices', {});
  const get = (): Settings => ({ ...DEFAULT_SETTINGS, ...chosen.get() });

  const handlers: HandlersFor<typeof settingsOperations> = {
    get_settings: () => ({ settings: get() }),
    update_settings: (patch, { actor }) =>
      changes.commit(() => {
        chosen.set({ ...chosen.get(), ...patch });
        changes.record(actor, 'settings.updated', 'settings', patch);
        return { settings: get() };
      }),

    get_view_choices: () => ({ choices: view.get() }),
    // Unrecorded: it changes nothing but a screen, and another open window keeps its own view.
    set_view_choice({ name, value }) {
      const choices = { ...view.get(), [name]: value };
      if (Object.keys(choices).length > MAX_VIEW_CHOICES)
        throw new AppError('too_large', `At most ${MAX_VIEW_CHOICES} choices of view are remembered.`);
      view.set(choices);
      return {};
    },
  };
  return { get, handlers };
}
