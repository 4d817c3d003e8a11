import type { AiFeature, Attempt } from '#shared/catalogue/providers';
import type { EpochMs } from '#shared/units';
import type { Uses } from '../events/foundation';
import type { Secrets } from '../secrets/secrets';
import { billedInput, cachingFor } from './caching';
import type { CallLog } from './call-log';
import { describeFailure, type Failure } from './failures';
import type { Habits } from './habits';
import type { Provider } from './providers';
import type { Usage } from './tokens';

interface Needs extends Uses<'clock'> {
  secrets: Secrets;
  calls: CallLog;
  habits: Habits;
}

interface Call {
  feature: AiFeature | 'test';
  startedAt: EpochMs;
  usage: Usage | undefined;
  failed: Failure | null;
}

function priceOf(provider: Provider, { feature, usage }: Call): number | null {
  const { input_usd_per_million: priceIn, output_usd_per_million: priceOut } = provider;
  if (priceIn === null || priceOut === null) return null;
  return usage ? (billedInput(usage, cachingFor(provider, feature)) * priceIn + usage.output * priceOut) / 1e6 : 0;
}

export type Meter = ReturnType<typeof createMeter>;

/** Prices and logs each call to a provider. */
export function createMeter({ clock, secrets, calls, habits }: Needs) {
  return {
    /** Null while the provider may be called. */
    overLimit({ id, daily_limit_usd: limit }: Provider): Failure | null {
      return limit !== null && calls.spentToday(id) >= limit
        ? { failure: 'over_limit', message: `It is ${limit} USD.` }
        : null;
    },

    record(provider: Provider, call: Call): Attempt {
      const { feature, startedAt, usage, failed } = call;
      const made: Attempt = {
        provider_id: provider.id,
        provider: provider.name,
        model: provider.model,
        failure: failed?.failure ?? null,
        message: failed && describeFailure(provider.name, failed.failure, secrets.redact(failed.message)),
        latency_ms: clock.now() - startedAt,
        input_tokens: usage?.input ?? 0,
        output_tokens: usage?.output ?? 0,
        cost_usd: priceOf(provider, call),
        ...(usage?.estimated && { estimated: true }),
      };
      calls.add(feature, made);
      if (usage && !failed) habits.learn(provider, 'countsTokens', !usage.estimated);
      return made;
    },
  };
}
