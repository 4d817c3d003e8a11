import { AppError } from '../../../shared/errors';
import type { Secrets } from '../../secrets/secrets';
import { type Notice, oneLine, plain, QUOTE_LABEL } from '../notice';
import { type Courier, checkReachable, isLoopback, Refusal, SEND_TIMEOUT_MS, SlowDown } from './courier';

const WEBHOOK = { name: 'discord', variables: ['COUNTERSIGN_DISCORD_WEBHOOK'] };
const SUPPRESS_EMBEDS = 4;

function webhookAt(address: string) {
  const url = URL.parse(address);
  const path = url && /^\/api(?:\/v\d+)?\/(webhooks\/\d+\/[\w-]+)\/?$/.exec(url.pathname)?.[1];
  const isDiscord = url?.protocol === 'https:' && /^((ptb|canary)\.)?discord(app)?\.com$/.test(url.hostname);
  if (url && path && (isDiscord || isLoopback(url.hostname))) return { url, route: `/${path}` as const };
  throw new AppError(
    'invalid_input',
    'That is not a Discord webhook. It starts with https://discord.com/api/webhooks/.',
  );
}

/** Nothing in a code block is markup, a link or a mention, and without backticks nothing can end it. */
const block = (text: string, maxLength: number) => `\`\`\`\n${plain(text, maxLength).replaceAll('`', "'")}\n\`\`\``;

/** Within Discord's 2,000 characters. */
function contentOf({ title, body, quoted }: Notice): string {
  const heading = `**${oneLine(title, 140).replace(/[!-/:-@[-`{-~]/g, '\\$&')}**`;
  const parts = quoted ? [block(body, 600), QUOTE_LABEL, block(quoted, 1050)] : [block(body, 1700)];
  return [heading, ...parts].join('\n');
}

export function createDiscord({ secrets, env }: { secrets: Secrets; env: NodeJS.ProcessEnv }) {
  const courier: Courier = {
    paceMs: 2000,
    isSetUp: () => secrets.sourceOf(WEBHOOK) !== null,

    async send(notice, signal) {
      const { url, route } = webhookAt((await secrets.get(WEBHOOK)) ?? '');
      checkReachable(env, url.hostname);
      const { REST, RateLimitError, DiscordAPIError } = await import('@discordjs/rest');
      // The outbox does the waiting and the retrying, so that both outlive a restart.
      const rest = new REST({
        api: `${url.origin}/api`,
        timeout: SEND_TIMEOUT_MS,
        retries: 0,
        rejectOnRateLimit: () => true,
        hashSweepInterval: 0,
        handlerSweepInterval: 0,
      });
      const body = { content: contentOf(notice), allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS };
      const query = new URLSearchParams({ ...Object.fromEntries(url.searchParams), wait: 'true' });
      try {
        await rest.post(route, { auth: false, body, query, signal: AbortSignal.any([signal]) });
      } catch (error) {
        if (error instanceof RateLimitError) throw new SlowDown(error.retryAfter);
        throw error instanceof DiscordAPIError ? new Refusal(error.message) : error;
      }
    },
  };

  return {
    ...courier,
    async connect(address: string): Promise<void> {
      webhookAt(address);
      await secrets.set(WEBHOOK, address);
    },
    disconnect: () => secrets.remove(WEBHOOK),
  };
}
