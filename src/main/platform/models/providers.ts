import { eq } from 'drizzle-orm';
import type { Actor } from '#shared/actor';
import { type AiFeature, PROVIDER_FACTS, type ProviderSettings } from '#shared/catalogue/providers';
import { AppError, notFound } from '#shared/errors';
import { isUnconfined, UNCONFINED } from '#shared/local-agents';
import { storedValuesByKey } from '../db/stored-value';
import type { Uses } from '../events/foundation';
import type { SecretName } from '../secrets/secrets';
import { providers } from './tables';

export type Provider = ProviderSettings & { id: string };
export type Connection = Pick<Provider, 'id' | 'kind' | 'base_url' | 'key_variable'>;

/** Null leaves the choice to the feature, and then to the first provider. */
export interface ProviderChoice {
  provider_id: string | null;
  fallback_provider_id: string | null;
}

export const secretOf = ({ id, kind, key_variable }: Connection): SecretName => ({
  name: id,
  variables: key_variable ? [key_variable] : PROVIDER_FACTS[kind].variables,
});

export function addressOf({ kind, base_url }: Connection): string {
  const address = base_url ?? PROVIDER_FACTS[kind].address;
  if (address) return address;
  throw new AppError('invalid_input', 'An OpenAI-compatible provider needs an address.', { field: 'base_url' });
}

/** Every feature but the Copilot can run with nobody watching, on text that a stranger wrote. */
const mayServe = (feature: AiFeature, provider: Provider) => feature === 'copilot' || !isUnconfined(provider);

function checkMayServe(feature: AiFeature, provider: Provider): void {
  if (mayServe(feature, provider)) return;
  throw new AppError('conflict', `${provider.name} cannot work unattended. ${UNCONFINED} Choose another provider.`);
}

export type Providers = ReturnType<typeof createProviders>;

export function createProviders({ db, changes }: Uses<'db' | 'changes'>) {
  const choices = storedValuesByKey<ProviderChoice>(db, { provider_id: null, fallback_provider_id: null });
  const all = db.select().from(providers).orderBy(providers.seq).prepare();
  const list = (): Provider[] => all.all().map(({ id, settings }) => ({ id, ...settings }));
  const find = (id: string | null) => list().find((provider) => provider.id === id);

  function get(id: string): Provider {
    const provider = find(id);
    if (!provider) throw notFound('AI provider', id, 'list_providers');
    return provider;
  }

  function choiceOf(feature: AiFeature): ProviderChoice {
    const { provider_id, fallback_provider_id } = choices(`provider:${feature}`).get();
    return { provider_id: find(provider_id)?.id ?? null, fallback_provider_id: find(fallback_provider_id)?.id ?? null };
  }

  /** The providers that would be asked, in order. There may be none. */
  function resolve(feature: AiFeature, own: Partial<ProviderChoice>): Provider[] {
    const usual = choiceOf(feature);
    const unchosen = () => list().find((provider) => mayServe(feature, provider)) ?? list()[0];
    const first = own.provider_id ? find(own.provider_id) : (find(usual.provider_id) ?? unchosen());
    if (!first) return [];
    const fallback = [own.fallback_provider_id ?? null, usual.fallback_provider_id]
      .map(find)
      .find((provider) => provider && mayServe(feature, provider));
    return fallback && fallback.id !== first.id ? [first, fallback] : [first];
  }

  return {
    list,
    get,
    choiceOf,
    resolve,

    /** The providers to ask, in order. Throws when there is none, or the first may not do this work. */
    chain(feature: AiFeature, own: Partial<ProviderChoice> = {}): Provider[] {
      if (own.provider_id) get(own.provider_id);
      const chain = resolve(feature, own);
      for (const provider of chain) checkMayServe(feature, provider);
      if (chain.length > 0) return chain;
      throw new AppError('conflict', 'No AI provider is set up. The trader adds one under AI Providers.');
    },

    save: (actor: Actor, { id, ...settings }: Provider): void =>
      changes.commit(() => {
        db.insert(providers)
          .values({ id, settings })
          .onConflictDoUpdate({ target: providers.id, set: { settings } })
          .run();
        changes.record(actor, 'provider.saved', id, settings);
      }),

    remove: (actor: Actor, id: string): void =>
      changes.commit(() => {
        db.delete(providers).where(eq(providers.id, id)).run();
        changes.record(actor, 'provider.deleted', id);
      }),

    choose: (actor: Actor, feature: AiFeature, choice: ProviderChoice): void =>
      changes.commit(() => {
        for (const id of Object.values(choice)) if (id) checkMayServe(feature, get(id));
        choices(`provider:${feature}`).set(choice);
        changes.record(actor, 'provider.chosen', feature, choice);
      }),
  };
}
