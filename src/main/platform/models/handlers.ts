import { z } from 'zod';
import type { HandlersFor } from '#shared/catalogue';
import { AI_FEATURES, LOCAL_MODEL, type ProviderView, type providerOperations } from '#shared/catalogue/providers';
import { AppError } from '#shared/errors';
import { WHOLE_LIST } from '../db/paging';
import type { Uses } from '../events/foundation';
import type { Secrets } from '../secrets/secrets';
import { type Ai, keyOf } from './ai';
import type { CallLog } from './call-log';
import type { Habits } from './habits';
import { readModels } from './model-list';
import { addressOf, type Connection, type Provider, type Providers, secretOf } from './providers';

interface Needs extends Uses<'changes' | 'newId' | 'usersOf'> {
  ai: Ai;
  providers: Providers;
  secrets: Secrets;
  calls: CallLog;
  habits: Habits;
}

const TEST_QUESTION = {
  system: 'You are being tested for a connection.',
  prompt: 'Answer in JSON, with ready set to true.',
  schema: z.object({ ready: z.boolean() }),
};

function checkSettings(provider: Provider): void {
  const refuse = (field: string, message: string) => new AppError('invalid_input', message, { field });
  if (provider.kind === 'local') {
    if (provider.command === null) throw refuse('command', 'A local agent needs a command.');
  } else {
    addressOf(provider);
    if (provider.model === LOCAL_MODEL)
      throw new AppError('invalid_input', 'model is required.', { field: 'model', plain: 'Choose a model.' });
  }
  const priced = provider.input_usd_per_million !== null && provider.output_usd_per_million !== null;
  if (provider.daily_limit_usd !== null && !priced) {
    throw refuse('daily_limit_usd', 'A daily limit needs both prices, or no cost can be counted against it.');
  }
}

export function providerHandlers(needs: Needs): HandlersFor<typeof providerOperations> {
  const { changes, newId, ai, providers, secrets, calls, habits, usersOf } = needs;
  const view = (provider: Provider): ProviderView => ({
    ...provider,
    key_source: secrets.sourceOf(secretOf(provider)),
  });

  /** A saved key goes only to the service that it was entered for. */
  function checkSameService(next: Connection): void {
    const saved = providers.get(next.id);
    if (secrets.sourceOf(secretOf(saved)) !== 'keyring' || addressOf(saved) === addressOf(next)) return;
    throw new AppError('invalid_input', 'The saved key was entered for another address. Enter the key again.', {
      field: 'api_key',
    });
  }

  return {
    list_providers: (_input, { actor }) => ({
      // A command line may hold a key.
      providers: providers.list().map((each) => view(actor.kind === 'person' ? each : { ...each, command: null })),
      features: AI_FEATURES.map((feature) => ({ feature, ...providers.choiceOf(feature) })),
      ...WHOLE_LIST,
    }),

    get_provider_health: ({ days }) => ({
      health: providers
        .list()
        .map((each) => ({ ...calls.health(each.id, days), estimated: !habits.of(each).countsTokens })),
    }),

    async save_provider({ provider_id, api_key, ...settings }, { actor }) {
      const provider = { ...settings, id: provider_id ? providers.get(provider_id).id : newId('prv') };
      checkSettings(provider);
      if (api_key) await secrets.set(secretOf(provider), api_key);
      else if (provider_id) checkSameService(provider);
      providers.save(actor, provider);
      return { provider: view(provider) };
    },

    async delete_provider({ provider_id }, { actor }) {
      const provider = providers.get(provider_id);
      const [user] = usersOf(provider_id);
      if (user) throw new AppError('conflict', `The session "${user}" uses ${provider.name}. Stop or change it first.`);
      await secrets.remove(secretOf(provider));
      providers.remove(actor, provider_id);
      return {};
    },

    async list_provider_models({ provider_id, api_key, ...given }) {
      const connection = { ...given, id: provider_id ?? 'unsaved' };
      if (provider_id && !api_key) checkSameService(connection);
      return { models: await readModels(connection, api_key ?? (await keyOf(secrets, connection))) };
    },

    async test_provider({ provider_id }, { actor, signal }) {
      const provider = providers.get(provider_id);
      const { made } = await ai.attempt('test', provider, TEST_QUESTION, signal).catch((error) => {
        throw signal.aborted ? new AppError('unavailable', 'The test was cancelled.') : error;
      });
      changes.commit(() => changes.record(actor, 'provider.tested', provider_id, { failure: made.failure }));
      return { attempt: made, format: habits.of(provider).format };
    },

    set_feature_provider({ feature, ...choice }, { actor }) {
      providers.choose(actor, feature, choice);
      return {};
    },
  };
}
