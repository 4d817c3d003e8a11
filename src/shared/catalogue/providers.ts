import { z } from 'zod';
import { id, listed, name } from './fields';
import { family } from './operation';

const operation = family('AI providers');

/** Those that are reached over HTTP. */
export const HOSTED_KINDS = ['anthropic', 'openai', 'google', 'xai', 'compatible'] as const;
export type HostedKind = (typeof HOSTED_KINDS)[number];

const PROVIDER_KINDS = [...HOSTED_KINDS, 'local'] as const;
export type ProviderKind = (typeof PROVIDER_KINDS)[number];

export const PROVIDER_FACTS: Record<ProviderKind, { label: string; address: string | null; variables: string[] }> = {
  anthropic: { label: 'Anthropic', address: 'https://api.anthropic.com/v1', variables: ['ANTHROPIC_API_KEY'] },
  openai: { label: 'OpenAI', address: 'https://api.openai.com/v1', variables: ['OPENAI_API_KEY'] },
  google: {
    label: 'Google',
    address: 'https://generativelanguage.googleapis.com/v1beta',
    variables: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY'],
  },
  xai: { label: 'xAI', address: 'https://api.x.ai/v1', variables: ['XAI_API_KEY'] },
  compatible: { label: 'OpenAI-compatible', address: null, variables: [] },
  local: { label: 'Local agent', address: null, variables: [] },
};

/** What uses a model. Each has its own provider and fallback. */
export const AI_FEATURES = ['sessions', 'backtests', 'reviews', 'copilot', 'generations'] as const;
export type AiFeature = (typeof AI_FEATURES)[number];

const FAILURE_KINDS = [
  'timeout',
  'rate_limited',
  'unreachable',
  'server_error',
  'bad_key',
  'bad_request',
  'refused',
  'malformed',
  'over_limit',
  'bad_address',
  'cut_prompt',
] as const;
export type FailureKind = (typeof FAILURE_KINDS)[number];

/** The ways to ask a server for JSON, strictest first. In the last two, only the prompt gives the form. */
export const ANSWER_FORMATS = ['json_schema', 'json_object', 'text'] as const;
export type AnswerFormat = (typeof ANSWER_FORMATS)[number];

/** One call to one provider. */
export const attemptSchema = z.object({
  provider_id: z.string(),
  provider: z.string(),
  model: z.string(),
  failure: z.enum(FAILURE_KINDS).nullable(),
  message: z.string().nullable(),
  latency_ms: z.number(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  /** Null while the provider has no prices. */
  cost_usd: z.number().nullable(),
  /** Set when the server counted no tokens, so that the app did. */
  estimated: z.boolean().optional(),
});

export type Attempt = z.infer<typeof attemptSchema>;

const address = z
  .url({ protocol: /^https?$/, error: 'expected an address such as http://localhost:11434/v1' })
  .max(300)
  .refine((text) => !/[@?#]/.test(text), 'an address may hold no login, key or query')
  .transform((text) => text.replace(/\/+$/, ''));

const connection = {
  kind: z.enum(PROVIDER_KINDS),
  base_url: address.nullable().default(null),
  key_variable: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]{0,63}$/, 'expected the name of a variable, such as OPENROUTER_API_KEY, and not the key')
    .nullable()
    .default(null),
};

const apiKey = z
  .string()
  .trim()
  .regex(/^[\x21-\x7e]{1,1000}$/, 'a key has no spaces or accents; copy it again')
  .optional();

const usd = z.number().min(0).max(100_000).nullable().default(null);

/** A local agent chooses its own model. */
export const LOCAL_MODEL = 'local agent';

const settings = z.object({
  ...connection,
  name,
  model: z.string().trim().min(1).max(200).default(LOCAL_MODEL),
  /** The command line that starts a local agent. */
  command: z.string().trim().min(1).max(1000).nullable().default(null),
  timeout_seconds: z.int().min(5).max(600).default(120),
  input_usd_per_million: usd,
  output_usd_per_million: usd,
  daily_limit_usd: usd,
});

export type ProviderSettings = z.output<typeof settings>;

const providerSchema = settings.extend({
  id: z.string(),
  base_url: z.string().nullable(),
  key_source: z.enum(['keyring', 'environment']).nullable(),
});

export type ProviderView = z.output<typeof providerSchema>;

const choice = { provider_id: id.nullable(), fallback_provider_id: id.nullable() };

const healthSchema = z.object({
  provider_id: z.string(),
  calls: z.number(),
  failures: z.number(),
  mean_latency_ms: z.number().nullable(),
  slowest_ms: z.number().nullable(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  cost_usd: z.number().nullable(),
  estimated: z.boolean().describe('Its server counts no tokens, so tokens and cost are the app’s estimates'),
  last_call_failed: z.boolean(),
  last_failure: z.object({ at: z.string(), kind: z.enum(FAILURE_KINDS), message: z.string() }).nullable(),
});

export type ProviderHealth = z.infer<typeof healthSchema>;

export const providerOperations = {
  list_providers: operation({
    description: 'Lists the AI providers that the trader has set up, and which one each feature uses. Never a key.',
    access: 'read',
    input: {},
    output: {
      providers: z.array(providerSchema),
      features: z.array(z.object({ feature: z.enum(AI_FEATURES), ...choice })),
      ...listed,
    },
  }),
  get_provider_health: operation({
    description: 'Gets each AI provider’s calls, failures, latency, tokens and cost over the last days.',
    access: 'read',
    input: { days: z.int().min(1).max(90).default(7) },
    output: { health: z.array(healthSchema) },
  }),
  save_provider: operation({
    description: 'Adds a provider, or replaces the settings of one. A key goes to the system keyring.',
    access: 'person',
    input: { provider_id: id.optional(), ...settings.shape, api_key: apiKey },
    output: { provider: providerSchema },
  }),
  delete_provider: operation({
    description: 'Removes a provider and its key. Refused while an active session uses it.',
    access: 'person',
    destructive: true,
    input: { provider_id: id },
    output: {},
  }),
  list_provider_models: operation({
    description: 'Reads the models that a provider offers, with the given key or else the saved one.',
    access: 'person',
    openWorld: true,
    input: { provider_id: id.optional(), ...connection, kind: z.enum(HOSTED_KINDS), api_key: apiKey },
    output: {
      models: z.array(z.object({ id: z.string(), input_usd_per_million: usd, output_usd_per_million: usd })),
    },
  }),
  test_provider: operation({
    description: 'Asks a provider’s model for one small structured answer, and finds the format that its server takes.',
    access: 'person',
    openWorld: true,
    input: { provider_id: id },
    output: { attempt: attemptSchema, format: z.enum(ANSWER_FORMATS) },
  }),
  set_feature_provider: operation({
    description: 'Chooses the provider and the fallback of a feature. With none, it uses the first provider.',
    access: 'person',
    input: { feature: z.enum(AI_FEATURES), ...choice },
    output: {},
  }),
};
