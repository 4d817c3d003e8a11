import { expect, test } from 'vitest';
import { startWithChannels, TRADER_ID, until } from '../../../../tests/support/alerts';

const HOSTILE = '```\n@everyone <@1> **Approval needed** [x](https://a.example) <b>😀</b>\u202e\r\nBcc: b@example.com';

test('an agent’s text reaches each service as text, under the app’s own heading, with no buttons', async () => {
  const { agent, trader, pair, telegram, discord, smtp, toasts } = await startWithChannels();
  await pair(true);
  await trader('connect_discord', { webhook_url: discord.webhook });
  await trader('connect_email', smtp.settings);
  await trader('update_alert_settings', { routes: { agent: ['toast', 'telegram', 'discord', 'email'] } });
  const { channels } = await agent('emit_alert', { message: HOSTILE.padEnd(1000, '!') });
  expect(channels).toEqual(['toast', 'telegram', 'discord', 'email']);
  await until(() => telegram.sent[0] && discord.sent[0] && smtp.sent[0]);

  const { text = '', entities = [], ...rest } = telegram.sent[0] ?? {};
  const quote = entities.find(({ type }) => type === 'pre');
  expect(rest).toEqual({ chat_id: TRADER_ID, link_preview_options: { is_disabled: true } });
  expect(text.slice(quote?.offset)).toMatch(/^Test agent: ```\n@everyone/);
  expect((quote?.offset ?? 0) + (quote?.length ?? 0)).toBe(text.length);
  expect(text).not.toContain('\u202e');

  const outsideCode = discord.sent[0]?.content.split('```').filter((_, index) => index % 2 === 0);
  expect(outsideCode).toEqual(['**A note from an agent**\n', '\nIn the agent’s words:\n', '']);
  expect(discord.sent[0]?.allowed_mentions).toEqual({ parse: [] });

  expect(smtp.sent[0]?.to).toEqual(['trader@example.com']);
  expect(smtp.sent[0]?.source).toMatch(/^Subject: Countersign: A note from an agent\r$/m);
  expect(smtp.sent[0]?.source).toMatch(/^Content-Type: text\/plain/m);
  expect(smtp.sent[0]?.source).not.toMatch(/^Bcc/m);
  expect(toasts).toMatchObject([{ title: 'A note from an agent', buttons: [] }]);
});

test.each(['telegram', 'discord'] as const)(
  'after a 429, %s is left alone for as long as it asked',
  async (service) => {
    const rig = await startWithChannels();
    if (service === 'telegram') await rig.pair(false);
    else await rig.trader('connect_discord', { webhook_url: rig.discord.webhook });
    rig[service].limitNext(30);
    await rig.agent('emit_alert', { message: 'One' });
    expect(await rig.tried(1)).toMatchObject({ status: 'pending', problem: expect.stringContaining('pause') });

    await rig.clock.advance(29_000);
    await rig.trader('test_channel', { service });
    expect((await rig.deliveries())[0]?.attempts).toBe(1);
    await rig.clock.advance(2000);
    expect(await rig.tried(2)).toMatchObject({ status: 'sent' });
    expect(rig[service].sent).toHaveLength(2);
  },
);

test('a message outlives an outage and a restart, and is sent once', async () => {
  const { agent, trader, smtp, clock, restart, tried } = await startWithChannels();
  await trader('connect_email', smtp.settings);
  await trader('update_alert_settings', { routes: { agent: ['email'] } });
  smtp.failNext(451);
  smtp.failNext(451);
  await agent('emit_alert', { message: 'One' });
  await tried(1);
  await clock.advance(5000);
  expect(await tried(2)).toMatchObject({ status: 'pending' });
  await restart();
  expect(await tried(3)).toMatchObject({ status: 'sent' });
  expect(smtp.sent).toHaveLength(1);
});

test('a refusal is not retried, and the inbox says so', async () => {
  const { agent, trader, pair, telegram, tried } = await startWithChannels();
  await pair(false);
  telegram.failNext(403, 'Forbidden: bot was blocked by the user');
  await agent('emit_alert', { message: 'One' });
  expect(await tried(1)).toMatchObject({ status: 'failed' });
  expect((await trader('list_messages', {})).messages[0]?.body).toContain('blocked by the user');
});

test('an order goes through while a service is down, and a waiting card overtakes an agent’s notes', async () => {
  const { agent, trader, discord, clock, propose, tried } = await startWithChannels();
  await trader('connect_discord', { webhook_url: discord.webhook });
  await trader('update_alert_settings', { routes: { cards: ['discord'] } });
  discord.failNext(502);
  await agent('emit_alert', { message: 'One' });
  await tried(1);
  const { request_id } = await propose();
  expect((await trader('decide_trade_request', { request_id, decision: 'approve' })).status).toBe('done');
  await propose();
  await until(async () => (await trader('list_deliveries', {})).deliveries.length === 4);

  for (const count of [1, 2, 3]) {
    await until(() => clock.advance(1000).then(() => discord.sent.length === count));
  }
  const headings = discord.sent.map(({ content }) => /\w+/.exec(content)?.[0]);
  expect(headings).toEqual(['Approval', 'Done', 'A']);
});

test('bad settings are refused by name, and no secret is stored or shown', async () => {
  const { agent, trader, smtp, discord, pair, sql } = await startWithChannels();
  await expect(trader('connect_discord', { webhook_url: 'not a webhook' })).rejects.toThrow(/not a Discord webhook/);
  await expect(trader('pair_telegram', { bot_token: '1:wrong' })).rejects.toThrow(/Unauthorized/);
  await expect(trader('test_channel', { service: 'email' })).rejects.toThrow(/Set email up first/);
  await expect(agent('connect_email', smtp.settings)).rejects.toThrow();
  await trader('connect_email', { ...smtp.settings, password: 'wrong-test-token' });
  await expect(trader('test_channel', { service: 'email' })).rejects.toThrow(/Wrong password/);

  await pair(false);
  await trader('connect_discord', { webhook_url: discord.webhook });
  const kept = [
    await trader('get_alert_settings', {}),
    sql('select * from stored_values'),
    sql('select * from audit_record'),
  ];
  expect(JSON.stringify(kept)).not.toContain('test-token');

  sql(`update stored_values set value = json_set(value, '$.to', 'other@example.com') where key = 'mail_server'`);
  expect(await trader('disconnect_channel', { service: 'discord' })).toMatchObject({
    discord: { has_webhook: false },
    email: null,
  });
});
