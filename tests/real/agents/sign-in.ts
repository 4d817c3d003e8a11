// Each program's own settings, in its own files, as they point it at the scripted model.
import { stringify } from 'smol-toml';
import type { Trader } from './trader';

export const KEY = 'made-up-key-7c1e';

export function signInToClaude({ put }: Trader, origin: string, settings = {}): void {
  const env = { ANTHROPIC_BASE_URL: origin, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  put('.claude/settings.json', JSON.stringify({ env, ...settings }));
}

export function signInToCodex({ put }: Trader, origin: string, settings = {}): void {
  const scripted = { name: 'Scripted', base_url: `${origin}/v1`, wire_api: 'responses', requires_openai_auth: true };
  put('.codex/config.toml', stringify({ model_provider: 'scripted', model_providers: { scripted }, ...settings }));
  put('.codex/auth.json', JSON.stringify({ OPENAI_API_KEY: KEY }));
}

export function signInToGemini({ put }: Trader, origin: string, settings = {}): void {
  const own = {
    security: { auth: { selectedType: 'gemini-api-key' } },
    model: { name: 'gemini-2.5-pro' },
    privacy: { usageStatisticsEnabled: false },
  };
  put('.gemini/settings.json', JSON.stringify({ ...own, ...settings }));
  put('.gemini/.env', `GEMINI_API_KEY=${KEY}\nGOOGLE_GEMINI_BASE_URL=${origin}\n`);
}
