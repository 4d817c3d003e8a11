import { describe, expect, test } from 'vitest';
import { startWithChannels } from '../../../../../tests/support/alerts';

describe('a Discord forum channel', () => {
  async function startWithForum(query = '') {
    const rig = await startWithChannels();
    rig.discord.channel.isForum = true;
    await rig.trader('connect_discord', { webhook_url: rig.discord.webhook + query });
    const places = () => rig.discord.sent.map(({ channel_id }) => channel_id);
    return { ...rig, places, send: () => rig.trader('test_channel', { service: 'discord' }) };
  }

  test('gets one post for all alerts, across restarts, and another once that is deleted or locked', async () => {
    const { discord, send, restart, places } = await startWithForum();
    await send();
    await restart();
    await send();
    discord.channel.threads.delete('901');
    await send();
    discord.channel.threads.set('902', 'locked');
    await send();
    await send();
    expect(places()).toEqual(['901', '901', '902', '903', '903']);
    expect(discord.sent[0]?.thread_name).toBe('Countersign alerts');
  });

  test('that wants tags says what to do, and a thread named in the address is the only one used', async () => {
    const tagged = await startWithForum();
    tagged.discord.channel.needsTag = true;
    await expect(tagged.send()).rejects.toThrow(/Start a post yourself, and add \?thread_id=/);

    const { discord, send, places } = await startWithForum('?thread_id=77');
    await expect(send()).rejects.toThrow('Discord answered: Unknown Channel');
    discord.channel.threads.set('77', 'open');
    await send();
    expect(places()).toEqual(['77']);
  });
});

test.each([
  [535, '5.7.139 Authentication unsuccessful, basic authentication is disabled.', /^Microsoft takes no password/],
  [550, '5.7.30 Basic authentication is not supported for Client Submission.', /^Microsoft takes no password/],
  [534, '5.7.9 Application-specific password required. a1-20020a - gsmtp', /^Gmail needs an app password/],
  [535, '5.7.8 Username and Password not accepted. a1-20020a - gsmtp', /^Gmail needs an app password/],
  [535, '5.7.8 Authentication credentials invalid', /^The mail server refused the user name or password/],
])('a sign-in that is refused with %i %s says what to do', async (code, words, advice) => {
  const { agent, trader, smtp, tried } = await startWithChannels();
  await trader('connect_email', smtp.settings);
  await trader('update_alert_settings', { routes: { agent: ['email'] } });
  smtp.refuseSignIn(code, words);
  await agent('emit_alert', { message: 'One' });
  const delivery = await tried(1);
  expect(delivery).toMatchObject({ status: 'failed', problem: expect.stringMatching(advice) });
  expect(delivery?.problem).toContain(words);
});
