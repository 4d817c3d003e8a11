import { AppError } from '#shared/errors';
import type { StoredValue } from '../../../platform/db/stored-value';
import type { Secrets } from '../../../platform/secrets/secrets';
import { type Notice, oneLine, plain, QUOTE_LABEL } from '../notice';
import { type Courier, checkReachable, isLoopback, Refusal, SEND_TIMEOUT_MS, SlowDown } from './courier';

const WEBHOOK = { name: 'discord', variables: ['COUNTERSIGN_DISCORD_WEBHOOK'] };
const SUPPRESS_EMBEDS = 4;
const POST_NAME = 'Countersign alerts';

const THREAD_NEEDED = 220_001;
/** Deleted, and locked. */
const THREAD_GONE: unknown[] = [10_003, 160_005];
const TAG_REQUIRED = 40_067;
const TAG_ADVICE =
  'This forum wants a tag on each post. Start a post yourself, and add ?thread_id= and its id to the webhook’s address.';

type Webhook = ReturnType<typeof webhookAt>;

function webhookAt(address: string) {
  const url = URL.parse(address);
  const [, path, id] = /^\/api(?:\/v\d+)?\/(webhooks\/(\d+)\/[\w-]+)\/?$/.exec(url?.pathname ?? '') ?? [];
  const isDiscord = url?.protocol === 'https:' && /^((ptb|canary)\.)?discord(app)?\.com$/.test(url.hostname);
  if (url && id && (isDiscord || isLoopback(url.hostname))) return { url, id, route: `/${path}` as const };
  throw new AppError(
    'invalid_input',
    'That is not a Discord webhook. It starts with https://discord.com/api/webhooks/.',
    { field: 'webhook_url' },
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

interface Needs {
  secrets: Secrets;
  env: NodeJS.ProcessEnv;
  /** The post that was started in a forum channel, so that all alerts go to one. */
  forumPost: StoredValue<{ webhookId: string; threadId: string } | null>;
}

type Place = { thread_id?: string | undefined } | { thread_name: string };

/** Discord's own number for a refusal. */
const codeOf = (error: unknown) => (error instanceof Refusal ? error.cause : undefined);

async function post({ url, route }: Webhook, notice: Notice, place: Place, signal: AbortSignal) {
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
  const message = { content: contentOf(notice), allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS };
  const body = 'thread_name' in place ? { ...message, ...place } : message;
  const query = new URLSearchParams({ ...Object.fromEntries(url.searchParams), wait: 'true' });
  if ('thread_id' in place && place.thread_id) query.set('thread_id', place.thread_id);
  try {
    const sent = await rest.post(route, { auth: false, body, query, signal: AbortSignal.any([signal]) });
    return sent as { channel_id: string };
  } catch (error) {
    if (error instanceof RateLimitError) throw new SlowDown(error.retryAfter);
    if (!(error instanceof DiscordAPIError)) throw error;
    const words = error.code === TAG_REQUIRED ? TAG_ADVICE : `Discord answered: ${error.message}`;
    throw new Refusal(words, { cause: error.code });
  }
}

export function createDiscord({ secrets, env, forumPost }: Needs) {
  const courier: Courier = {
    paceMs: 2000,
    isSetUp: () => secrets.sourceOf(WEBHOOK) !== null,

    async send(notice, signal) {
      const webhook = webhookAt((await secrets.get(WEBHOOK)) ?? '');
      checkReachable(env, webhook.url.hostname);
      const send = (place: Place) => post(webhook, notice, place, signal);
      if (webhook.url.searchParams.has('thread_id')) return void (await send({}));

      const known = forumPost.get();
      if (known?.webhookId === webhook.id) {
        try {
          return void (await send({ thread_id: known.threadId }));
        } catch (error) {
          if (!THREAD_GONE.includes(codeOf(error))) throw error;
          forumPost.set(null);
        }
      }
      // A webhook cannot read its channel's type, so only this refusal tells a forum from any other channel.
      try {
        await send({});
      } catch (error) {
        if (codeOf(error) !== THREAD_NEEDED) throw error;
        const { channel_id } = await send({ thread_name: POST_NAME });
        forumPost.set({ webhookId: webhook.id, threadId: channel_id });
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
