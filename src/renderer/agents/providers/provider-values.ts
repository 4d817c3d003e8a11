import type { Arguments } from '#shared/catalogue';
import type { ProviderView } from '#shared/catalogue/providers';
import { CONFINED_AGENTS } from '#shared/local-agents';
import type { Typed } from '../../kit/format/numbers';
import type { FormOf } from '../../kit/forms/use-form';

type Service = Pick<ProviderView, 'kind'> & Partial<ProviderView>;

export const SERVICES: Record<string, Service> = {
  Anthropic: { kind: 'anthropic' },
  OpenAI: { kind: 'openai' },
  Google: { kind: 'google' },
  xAI: { kind: 'xai' },
  Ollama: { kind: 'compatible', base_url: 'http://localhost:11434/v1' },
  'LM Studio': { kind: 'compatible', base_url: 'http://localhost:1234/v1' },
  OpenRouter: { kind: 'compatible', base_url: 'https://openrouter.ai/api/v1', key_variable: 'OPENROUTER_API_KEY' },
  'llama.cpp': { kind: 'compatible', base_url: 'http://localhost:8080/v1' },
  DeepSeek: { kind: 'compatible', base_url: 'https://api.deepseek.com/v1', key_variable: 'DEEPSEEK_API_KEY' },
  'OpenAI-compatible': { kind: 'compatible' },
  ...Object.fromEntries(
    Object.values(CONFINED_AGENTS).map(({ label, command }) => [label, { kind: 'local', command }]),
  ),
};

const orNull = (amount: Typed) => (amount === '' ? null : amount);

export const valuesOf = (provider: Service & { name: string }) => ({
  provider_id: provider.id,
  service: provider.name,
  name: provider.name,
  kind: provider.kind,
  command: provider.command ?? '',
  base_url: provider.base_url ?? '',
  key_variable: provider.key_variable ?? '',
  api_key: '',
  model: provider.model ?? '',
  timeout_seconds: provider.timeout_seconds ?? 120,
  input_usd_per_million: (provider.input_usd_per_million ?? '') as Typed,
  output_usd_per_million: (provider.output_usd_per_million ?? '') as Typed,
  daily_limit_usd: (provider.daily_limit_usd ?? '') as Typed,
});

type ProviderValues = ReturnType<typeof valuesOf>;
export type ProviderFields = FormOf<ProviderValues>;

export const connectionOf = (values: ProviderValues) => ({
  provider_id: values.provider_id,
  base_url: values.base_url.trim() || null,
  key_variable: values.key_variable.trim() || null,
  api_key: values.api_key.trim() || undefined,
});

export const settingsOf = (values: ProviderValues): Arguments<'save_provider'> => ({
  ...connectionOf(values),
  kind: values.kind,
  name: values.name,
  model: values.model || undefined,
  command: values.command.trim() || null,
  timeout_seconds: values.timeout_seconds,
  input_usd_per_million: orNull(values.input_usd_per_million),
  output_usd_per_million: orNull(values.output_usd_per_million),
  daily_limit_usd: orNull(values.daily_limit_usd),
});
