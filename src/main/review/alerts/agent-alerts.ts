import { gt, lte } from 'drizzle-orm';
import type { Actor } from '#shared/actor';
import type { Input, Output } from '#shared/catalogue';
import { AppError } from '#shared/errors';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import { oneLine } from './notice';
import type { Router } from './router';
import { agentAlerts } from './tables';

const ALLOWANCE = 10;
const WINDOW_MS = 10 * MINUTE_MS;

export type AgentAlerts = ReturnType<typeof createAgentAlerts>;

/** All agents share one allowance, since an agent picks its own name. */
export function createAgentAlerts({
  db,
  changes,
  clock,
  router,
}: Uses<'db' | 'changes' | 'clock'> & { router: Router }) {
  const within = (ms: number) =>
    db
      .select()
      .from(agentAlerts)
      .where(gt(agentAlerts.at, clock.now() - ms))
      .orderBy(agentAlerts.at)
      .all();

  /** Takes one alert from the allowance, unless it is used up. */
  function spend(key: string): boolean {
    if (within(WINDOW_MS).length >= ALLOWANCE) return false;
    db.delete(agentAlerts)
      .where(lte(agentAlerts.at, clock.now() - DAY_MS))
      .run();
    db.insert(agentAlerts).values({ at: clock.now(), key }).run();
    return true;
  }

  function emit(
    actor: Actor,
    { message, severity, dedup_seconds, dedup_key }: Input<'emit_alert'>,
  ): Output<'emit_alert'> {
    const key = `emitted:${dedup_key ?? message}`;
    if (within(dedup_seconds * SECOND_MS).some((earlier) => earlier.key === key))
      return { status: 'duplicate', channels: [] };
    if (!spend(key)) {
      const seconds = Math.ceil(((within(WINDOW_MS)[0]?.at ?? 0) + WINDOW_MS - clock.now()) / SECOND_MS);
      throw new AppError(
        'rate_limited',
        `Agents may send ${ALLOWANCE} alerts in 10 minutes. Try again in ${seconds} s.`,
      );
    }
    changes.record(actor, 'alert.emitted', 'alerts', { severity, message });
    const channels = router.notify({
      topic: 'agent',
      severity,
      title: 'A note from an agent',
      body: 'This is not an order, and needs no approval.',
      quoted: `${oneLine(actor.name, 60)}: ${message}`,
    });
    return { status: 'emitted', channels };
  }

  return { spend, emit: (actor: Actor, input: Input<'emit_alert'>) => changes.commit(() => emit(actor, input)) };
}
