import { SYSTEM } from '#shared/actor';
import type { Uses } from '../../platform/events/foundation';
import type { Sessions } from '../../trading/sessions/sessions';
import { isAutonomous } from '../../trading/sessions/tables';

const HELD = 'Countersign was started in the background. The session resumes when you next start the app yourself.';

/**
 * An app that a tool call started resumes no autonomous session: the trader may not know that it runs. Such
 * sessions show as paused, and the next ordinary start lifts that pause. Call it before the engine starts.
 */
export function holdInBackground(needs: Uses<'changes' | 'background'> & { sessions: Sessions }): void {
  const { changes, sessions, background } = needs;
  const found = sessions.active().filter(isAutonomous);
  if (!background) {
    for (const { id, stateReason } of found) if (stateReason === HELD) sessions.move(SYSTEM, id, 'start');
    return;
  }

  // A risk pause must outlast this one, so such a session is held only once the breach has cleared.
  const afterBreach = new Set(found.filter(({ state }) => state === 'risk-paused').map(({ id }) => id));
  for (const { id } of found) if (!afterBreach.has(id)) sessions.move(SYSTEM, id, 'pause', HELD);
  changes.on('session.', ({ action, subjectId }) => {
    if (sessions.get(subjectId).state === 'risk-paused' || !afterBreach.delete(subjectId)) return;
    if (action === 'session.running') sessions.move(SYSTEM, subjectId, 'pause', HELD);
  });
}
