import type { HandlersFor } from '#shared/catalogue';
import { DEFAULT_SETTINGS, type Settings, type settingsOperations } from '#shared/catalogue/settings';
import { storedValue } from '../db/stored-value';
import type { Uses } from '../events/foundation';

export function createSettings({ db, changes }: Uses<'db' | 'changes'>) {
  const chosen = storedValue<Partial<Settings>>(db, 'settings', {});
  const get = (): Settings => ({ ...DEFAULT_SETTINGS, ...chosen.get() });

  const handlers: HandlersFor<typeof settingsOperations> = {
    get_settings: () => ({ settings: get() }),
    update_settings: (patch, { actor }) =>
      changes.commit(() => {
        chosen.set({ ...chosen.get(), ...patch });
        changes.record(actor, 'settings.updated', 'settings', patch);
        return { settings: get() };
      }),
  };
  return { get, handlers };
}
