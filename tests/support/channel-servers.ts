import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

type Reply = [status: number, body: object, headers?: Record<string, string>];

async function listen(answer: (request: IncomingMessage, response: ServerResponse) => Promise<Reply>) {
  const server = createServer(async (request, response) => {
    const [status, body, headers] = await answer(request, response);
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => void server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

interface BotMessage {
  chat_id: number;
  text: string;
  parse_mode?: string;
  entities?: { type: string; offset: number; length: number }[];
  reply_markup?: { inline_keyboard: { text: string; callback_data: string }[][] };
}

/** Telegram's Bot API: its limits, its errors, and long polls that repeat an update until it is confirmed. */
export async function startTelegram() {
  const token = '123456:telegram-test-token';
  const sent: BotMessage[] = [];
  const calls: { method: string; text?: string }[] = [];
  const failures: Reply[] = [];
  const updates: { update_id: number }[] = [];
  let arrived = Promise.withResolvers<void>();
  let confirmed = 0;
  const fail = (code: number, description: string, parameters = {}): Reply => [
    code,
    { ok: false, error_code: code, description, parameters },
  ];

  const server = await listen(async (request) => {
    const [, bot, method = ''] = (request.url ?? '').split('/');
    if (bot !== `bot${token}`) return fail(401, 'Unauthorized');
    const body = (await json(request)) as BotMessage & { offset?: number };
    const ok = (result: unknown): Reply => [200, { ok: true, result }];
    if (method === 'getMe') return ok({ id: 123456, is_bot: true, first_name: 'Desk', username: 'desk_bot' });
    if (method === 'getUpdates') {
      confirmed = Math.max(confirmed, (body.offset ?? 0) - 1);
      if (confirmed === updates.length) await arrived.promise;
      return ok(updates.slice(confirmed));
    }
    calls.push({ method, ...body });
    if (method !== 'sendMessage') return ok(true);
    const buttons = body.reply_markup?.inline_keyboard.flat() ?? [];
    if (body.text.length > 4096) return fail(400, 'Bad Request: message is too long');
    if (buttons.some(({ callback_data }) => Buffer.byteLength(callback_data) > 64))
      return fail(400, 'BUTTON_DATA_INVALID');
    return failures.shift() ?? ok({ message_id: sent.push(body) });
  });

  function push(update: object): void {
    updates.push({ update_id: updates.length + 1, ...update });
    arrived.resolve();
    arrived = Promise.withResolvers();
  }
  const user = (id: number) => ({ id, is_bot: false, first_name: `User ${id}` });

  return {
    ...server,
    token,
    sent,
    calls,
    /** Whether the app has dealt with every update, and asked for more. */
    isRead: () => confirmed === updates.length,
    limitNext: (retry_after: number) => failures.push(fail(429, 'Too Many Requests', { retry_after })),
    failNext: (code: number, description: string) => failures.push(fail(code, description)),
    write: (id: number, words: string, type = 'private') =>
      push({ message: { message_id: 1, date: 0, from: user(id), chat: { id, type }, text: words } }),
    press: (id: number, data: string) =>
      push({ callback_query: { id: 'press', from: user(id), chat_instance: '1', data } }),
  };
}

/** One Discord webhook. */
export async function startDiscord() {
  const path = 'webhooks/123456789012345678/discord-test-token';
  const sent: { content: string; allowed_mentions: object }[] = [];
  const failures: Reply[] = [];
  const server = await listen(async (request) => {
    const body = (await json(request)) as (typeof sent)[number];
    if (request.url !== `/api/v10/${path}?wait=true`) return [404, { message: 'Unknown Webhook', code: 10015 }];
    if (body.content.length > 2000) return [400, { message: 'Invalid Form Body', code: 50035 }];
    return failures.shift() ?? [200, { id: String(sent.push(body)) }];
  });
  return {
    ...server,
    sent,
    webhook: `${server.origin}/api/${path}`,
    limitNext: (seconds: number) =>
      failures.push([
        429,
        { message: 'You are being rate limited.', retry_after: seconds, global: false },
        { 'retry-after': String(seconds), 'x-ratelimit-remaining': '0', 'x-ratelimit-reset-after': String(seconds) },
      ]),
    failNext: (status: number) => failures.push([status, { message: 'Down' }]),
  };
}

export async function startSmtp() {
  const password = 'smtp-test-password';
  const sent: { to: string[]; source: string }[] = [];
  const failures: number[] = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    disabledCommands: ['STARTTLS'],
    closeTimeout: 1,
    onAuth: (auth, _session, done) =>
      auth.password === password ? done(null, { user: auth.username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
      const source = await text(stream);
      const responseCode = failures.shift();
      if (!responseCode) sent.push({ to: envelope.rcptTo.map(({ address }) => address), source });
      done(responseCode ? Object.assign(new Error('Not now'), { responseCode }) : null);
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address() as AddressInfo;
  const addresses = { from: 'desk@example.com', to: 'trader@example.com' };
  return {
    sent,
    settings: { host: '127.0.0.1', port, security: 'none' as const, user: 'desk', password, ...addresses },
    failNext: (code: number) => failures.push(code),
    close: () => server.close(),
  };
}
