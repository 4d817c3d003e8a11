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

/**
 * Telegram's Bot API: its limits, its errors, and long polls that repeat an update until it is confirmed, however
 * long ago it was sent.
 */
export async function startTelegram() {
  const token = '123456:telegram-test-token';
  const sent: BotMessage[] = [];
  const calls: { method: string; text?: string }[] = [];
  const failures: Reply[] = [];
  const state = { hasWebhook: false, pressesExpire: false, emptyPolls: 0 };
  let unconfirmed: { update_id: number }[] = [];
  let nextId = 815_000_001;
  let woken = Promise.withResolvers<void>();
  const fail = (code: number, description: string, parameters = {}): Reply => [
    code,
    { ok: false, error_code: code, description, parameters },
  ];
  const ok = (result: unknown): Reply => [200, { ok: true, result }];

  async function getUpdates({ offset = 0, timeout = 0 }): Promise<Reply> {
    if (state.hasWebhook) return fail(409, "Conflict: can't use getUpdates method while webhook is active");
    const wanted = ({ update_id }: { update_id: number }) => update_id >= offset;
    unconfirmed = offset < 0 ? unconfirmed.slice(offset) : unconfirmed.filter(wanted);
    if (unconfirmed.length === 0 && timeout > 0) await woken.promise;
    const given = unconfirmed.filter(wanted).slice(0, 100);
    if (given.length === 0) state.emptyPolls++;
    return ok(given);
  }

  const server = await listen(async (request) => {
    const [, bot, method = ''] = (request.url ?? '').split('/');
    if (bot !== `bot${token}`) return fail(401, 'Unauthorized');
    const body = (await json(request)) as BotMessage & { offset?: number; timeout?: number };
    if (method === 'getMe') return ok({ id: 123456, is_bot: true, first_name: 'Desk', username: 'desk_bot' });
    if (method === 'getUpdates') return getUpdates(body);
    calls.push({ method, ...body });
    if (method === 'answerCallbackQuery' && state.pressesExpire)
      return fail(400, 'Bad Request: query is too old and response timeout expired or query ID is invalid');
    if (method !== 'sendMessage') return ok(true);
    const buttons = body.reply_markup?.inline_keyboard.flat() ?? [];
    if (body.text.length > 4096) return fail(400, 'Bad Request: message is too long');
    if (buttons.some(({ callback_data }) => Buffer.byteLength(callback_data) > 64))
      return fail(400, 'BUTTON_DATA_INVALID');
    return failures.shift() ?? ok({ message_id: sent.push(body) });
  });

  function endPoll(): void {
    woken.resolve();
    woken = Promise.withResolvers();
  }
  function push(update: object): void {
    unconfirmed.push({ update_id: nextId++, ...update });
    endPoll();
  }
  const user = (id: number) => ({ id, is_bot: false, first_name: `User ${id}` });

  return {
    ...server,
    ...{ token, sent, calls, state, endPoll },
    /** Whether the app has dealt with every update, and asked for more. */
    isRead: () => unconfirmed.length === 0,
    /** What Telegram does after a week without updates. */
    renumber: () => (nextId = 12_001),
    limitNext: (retry_after: number) => failures.push(fail(429, 'Too Many Requests', { retry_after })),
    failNext: (code: number, description: string) => failures.push(fail(code, description)),
    write: (id: number, words: string, type = 'private') =>
      push({ message: { message_id: 1, date: 0, from: user(id), chat: { id, type }, text: words } }),
    press: (id: number, data: string) =>
      push({ callback_query: { id: `press-${nextId}`, from: user(id), chat_instance: '1', data } }),
  };
}

/** One Discord webhook, of a text channel until `channel` says otherwise. */
export async function startDiscord() {
  const path = 'webhooks/123456789012345678/discord-test-token';
  const sent: { content: string; allowed_mentions: object; thread_name?: string; channel_id: string }[] = [];
  const failures: Reply[] = [];
  const channel = { isForum: false, needsTag: false, threads: new Map<string, 'open' | 'locked'>() };
  let lastThread = 900;
  const refuse = (code: number, message: string, status = 400): Reply => [status, { message, code }];

  function refusalOf(id: string | null, name: string | undefined): Reply | undefined {
    if (id && name)
      return refuse(220002, 'Webhooks posted to forum channels cannot have both a thread_name and thread_id');
    if (id && !channel.threads.has(id)) return refuse(10003, 'Unknown Channel');
    if (id) return channel.threads.get(id) === 'locked' ? refuse(160005, 'Thread is locked', 403) : undefined;
    if (!channel.isForum)
      return name ? refuse(220003, 'Webhooks can only create threads in forum channels') : undefined;
    if (!name) return refuse(220001, 'Webhooks posted to forum channels must have a thread_name or thread_id');
    return channel.needsTag ? refuse(40067, 'A tag is required to create a forum post in this channel') : undefined;
  }

  const server = await listen(async (request) => {
    const body = (await json(request)) as (typeof sent)[number];
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
    if (pathname !== `/api/v10/${path}`) return refuse(10015, 'Unknown Webhook', 404);
    if (body.content.length > 2000) return refuse(50035, 'Invalid Form Body');
    const refusal = failures.shift() ?? refusalOf(searchParams.get('thread_id'), body.thread_name);
    if (refusal) return refusal;
    const channel_id = body.thread_name ? String(++lastThread) : (searchParams.get('thread_id') ?? '1');
    if (body.thread_name) channel.threads.set(channel_id, 'open');
    const id = String(sent.push({ ...body, channel_id }));
    return searchParams.get('wait') === 'true' ? [200, { id, channel_id }] : [204, {}];
  });
  return {
    ...server,
    sent,
    channel,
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
  const signInRefusals: Error[] = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    disabledCommands: ['STARTTLS'],
    closeTimeout: 1,
    onAuth(auth, _session, done) {
      const refusal = auth.password === password ? signInRefusals.shift() : new Error('Wrong password');
      return refusal ? done(refusal) : done(null, { user: auth.username });
    },
    async onData(stream, { envelope }, done) {
      const source = await text(stream);
      const responseCode = failures.shift();
      if (!responseCode) sent.push({ to: envelope.rcptTo.map(({ address }) => address), source });
      done(responseCode ? Object.assign(new Error('Not now'), { responseCode }) : null);
    },
  });
  // An app that quits hangs up in the middle of a conversation.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address() as AddressInfo;
  const addresses = { from: 'desk@example.com', to: 'trader@example.com' };
  return {
    sent,
    settings: { host: '127.0.0.1', port, security: 'none' as const, user: 'desk', password, ...addresses },
    failNext: (code: number) => failures.push(code),
    refuseSignIn: (responseCode: number, words: string) =>
      signInRefusals.push(Object.assign(new Error(words), { responseCode })),
    close: () => server.close(),
  };
}
