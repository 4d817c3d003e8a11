import type { Handlers } from '#shared/catalogue';
import { AppError } from '#shared/errors';
import { storedValue } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';

/** The desktop shell acts on `startup.enabled` and `startup.disabled`. */
export function startupHandlers({ db, changes }: Uses<'db' | 'changes'>): Handlers<'get_startup' | 'set_startup'> {
  const atLogin = storedValue(db, 'start_at_login', false);
  return {
    get_startup: (_input, { actor }) => ({ at_login: atLogin.get(), possible: actor.surface === 'window' }),
    set_startup: ({ at_login }, { actor }) =>
      changes.commit(() => {
        if (actor.surface !== 'window') throw new AppError('conflict', 'Only the desktop app can start at login.');
        atLogin.set(at_login);
        changes.record(actor, at_login ? 'startup.enabled' : 'startup.disabled', 'startup');
        return {};
      }),
  };
}
