import { and, count, desc, eq, gte, isNotNull, lt, max, sql } from 'drizzle-orm';
import type { AiFeature, Attempt, ProviderHealth } from '#shared/catalogue/providers';
import { DAY_MS, type EpochMs, midnightOf, toIso } from '#shared/units';
import type { Uses } from '../events/foundation';
import { modelCalls } from './tables';

const KEPT_MS = 90 * DAY_MS;

export type CallLog = ReturnType<typeof createCallLog>;

/** Every call to a provider, without its text. */
export function createCallLog({ db, clock }: Uses<'db' | 'clock'>) {
  db.delete(modelCalls)
    .where(lt(modelCalls.at, clock.now() - KEPT_MS))
    .run();

  const within = (providerId: string, since: EpochMs) =>
    and(eq(modelCalls.providerId, providerId), gte(modelCalls.at, since));
  const cost = sql<number | null>`sum(${modelCalls.costUsd})`;

  return {
    add(feature: AiFeature | 'test', attempt: Attempt): void {
      db.insert(modelCalls)
        .values({
          feature,
          at: clock.now(),
          providerId: attempt.provider_id,
          failure: attempt.failure,
          message: attempt.message,
          latencyMs: attempt.latency_ms,
          inputTokens: attempt.input_tokens,
          outputTokens: attempt.output_tokens,
          costUsd: attempt.cost_usd,
        })
        .run();
    },

    /** Since midnight UTC. */
    spentToday(providerId: string): number {
      const midnight = midnightOf(clock.now());
      return db.select({ cost }).from(modelCalls).where(within(providerId, midnight)).get()?.cost ?? 0;
    },

    health(providerId: string, days: number): Omit<ProviderHealth, 'estimated'> {
      const recent = within(providerId, clock.now() - days * DAY_MS);
      const totals = db
        .select({
          calls: count(),
          failures: count(modelCalls.failure),
          mean_latency_ms: sql<number | null>`round(avg(${modelCalls.latencyMs}))`,
          slowest_ms: max(modelCalls.latencyMs),
          input_tokens: sql<number>`total(${modelCalls.inputTokens})`,
          output_tokens: sql<number>`total(${modelCalls.outputTokens})`,
          cost_usd: cost,
        })
        .from(modelCalls)
        .where(recent);
      const latest = (where: typeof recent) =>
        db.select().from(modelCalls).where(where).orderBy(desc(modelCalls.at), desc(modelCalls.seq)).limit(1).get();
      const failed = latest(and(recent, isNotNull(modelCalls.failure)));
      return {
        provider_id: providerId,
        ...(totals.get() as Awaited<typeof totals>[number]),
        last_call_failed: Boolean(latest(recent)?.failure),
        last_failure: failed?.failure
          ? { at: toIso(failed.at), kind: failed.failure, message: failed.message ?? '' }
          : null,
      };
    },
  };
}
