import { expect, test } from 'vitest';
import { startWithChannels, TRADER_ID, until } from '../../../../../tests/support/alerts';

const STRANGER_ID = 6666;

async function startWithCard() {
  const rig = await startWithChannels();
  await rig.pair(true);
  const { request_id } = await rig.propose();
  await until(() => rig.telegram.sent[0]);
  const card = rig.telegram.sent[0];
  const [reject = '', approve = ''] =
    card?.reply_markup?.inline_keyboard.flat().map(({ callback_data }) => callback_data) ?? [];
  const answers = () =>
    rig.telegram.calls.flatMap(({ method, text }) => (method === 'answerCallbackQuery' ? text : []));
  async function press(userId: number, data: string) {
    rig.telegram.press(userId, data);
    await until(rig.telegram.isRead);
    return rig.agent('get_trade_request', { request_id });
  }
  return { ...rig, card, reject, approve, press, answers };
}

test('the paired user approves a card, once, and the record names the surface', async () => {
  const { card, approve, reject, press, tap, telegram } = await startWithCard();
  expect(card?.text).toMatch(
    /^Approval needed: Buy 0.50 lots of EURUSD\nPractice \(practice money\)\. Stop 1.08395, target 1.09695. At risk: 253.50 USD/,
  );
  expect(await press(TRADER_ID, approve)).toMatchObject({ status: 'done', decided_by: { surface: 'telegram' } });
  await press(TRADER_ID, approve);
  expect((await press(TRADER_ID, reject)).status).toBe('done');
  expect(tap.sent).toHaveLength(1);
  await until(() => telegram.calls.some(({ method }) => method === 'editMessageReplyMarkup'));
});

test('another sender, a made-up button and a typed command are ignored', async () => {
  const { approve, reject, press, tap, telegram } = await startWithCard();
  telegram.write(TRADER_ID, approve);
  await press(STRANGER_ID, approve);
  expect(telegram.calls.filter(({ method }) => method === 'answerCallbackQuery')).toEqual([]);
  expect((await press(TRADER_ID, reject.replace('reject', 'approve'))).status).toBe('awaiting_approval');
  expect((await press(TRADER_ID, reject)).status).toBe('rejected');
  expect(tap.sent).toEqual([]);
});

test('a button is dead once its card has expired, or the phone has been paired anew', async () => {
  const { approve, press, clock, pair, tap } = await startWithCard();
  clock.sleep(1000);
  await pair(true);
  expect((await press(TRADER_ID, approve)).status).toBe('awaiting_approval');
  await clock.advance(120_000);
  expect((await press(TRADER_ID, approve)).status).toBe('expired');
  expect(tap.sent).toEqual([]);
});

test('approvals are off unless asked for, and then a card has no buttons', async () => {
  const { pair, propose, telegram, trader } = await startWithChannels();
  await expect(trader('set_phone_approvals', { enabled: true })).rejects.toThrow(/Pair a Telegram user first/);
  await pair(false);
  await propose();
  await until(() => telegram.sent[0]);
  expect(telegram.sent[0]?.reply_markup).toBeUndefined();
  expect((await trader('set_phone_approvals', { enabled: true })).telegram.approvals).toBe(true);
});

test('a code pairs one user, in a private chat, within five tries and ten minutes', async () => {
  const { trader, telegram, clock } = await startWithChannels();
  const offer = () => trader('pair_telegram', { bot_token: telegram.token, approvals: true });
  const pairedWith = async () => (await trader('get_alert_settings', {})).telegram.paired_with;
  const { code, bot } = await offer();
  expect(bot).toBe('desk_bot');
  for (const guess of [...'12345', code]) telegram.write(STRANGER_ID, guess);
  telegram.write(42, code, 'group');
  telegram.write(TRADER_ID, code.toLowerCase());
  telegram.write(43, code);
  await until(telegram.isRead);
  expect(await pairedWith()).toBe('User 7001');

  const late = await offer();
  clock.sleep(10 * 60_000);
  telegram.write(TRADER_ID, late.code);
  await offer();
  await until(telegram.isRead);
  expect(await pairedWith()).toBeNull();
});

test('editing the database pairs nobody, and revives no pairing that was ended', async () => {
  const { pair, sql, trader, restart } = await startWithChannels();
  const pairedAfter = async (value: string) => {
    await restart(() => sql(`update stored_values set value = ? where key = 'telegram_pairing'`, value));
    return (await trader('get_alert_settings', {})).telegram.paired_with;
  };
  await pair(true);
  const genuine = String(sql(`select value from stored_values where key = 'telegram_pairing'`)[0]?.value);
  expect(await pairedAfter(genuine.replace(String(TRADER_ID), String(STRANGER_ID)))).toBeNull();
  expect(await pairedAfter(genuine)).toBe('User 7001');
  await trader('disconnect_channel', { service: 'telegram' });
  expect(await pairedAfter(genuine)).toBeNull();
});

test('what was sent to the bot before the code was given uses up no tries', async () => {
  const { pair, trader, telegram } = await startWithChannels();
  for (let count = 0; count < 150; count++) telegram.write(TRADER_ID, 'ABCDEFGHJK');
  await pair(false);
  expect((await trader('get_alert_settings', {})).telegram.paired_with).toBe('User 7001');
});

test('a press made while approvals were off does not count once they are on', async () => {
  const { approve, press, telegram, trader, tap } = await startWithCard();
  await trader('set_phone_approvals', { enabled: false });
  telegram.press(TRADER_ID, approve);
  await trader('set_phone_approvals', { enabled: true });
  expect((await press(STRANGER_ID, approve)).status).toBe('awaiting_approval');
  expect(tap.sent).toEqual([]);
  expect((await press(TRADER_ID, approve)).status).toBe('done');
});

test('a press is answered, and the next one read, while the broker is still silent', async () => {
  const { approve, reject, answers, telegram, tap, clock, deliveries } = await startWithCard();
  const broker = Promise.withResolvers<void>();
  tap.nextSend = (send) => broker.promise.then(send);
  telegram.press(TRADER_ID, approve);
  await until(() => answers().length === 1);
  telegram.press(TRADER_ID, reject);
  await until(() => answers().length === 2);
  expect(answers()).toEqual([
    'Approved. The outcome follows in a message.',
    'This card no longer waits for you. Nothing was done.',
  ]);

  broker.resolve();
  await until(() => clock.advance(100).then(() => telegram.sent[1]));
  expect(telegram.sent[1]?.text).toMatch(/^Done: Buy 0.50 lots of EURUSD/);
  expect(await deliveries()).toHaveLength(2);
});

test('the phone hears that its approval was denied, even where trades are routed elsewhere', async () => {
  const { approve, press, telegram, tap, trader, clock } = await startWithCard();
  await trader('update_alert_settings', { routes: { trades: [] } });
  tap.quoteAgeMs = 3_600_000;
  const { status, reasons } = await press(TRADER_ID, approve);
  expect(status).toBe('denied');
  await until(() => clock.advance(100).then(() => telegram.sent[1]));
  expect(telegram.sent[1]?.text).toBe(
    `You approved: Buy 0.50 lots of EURUSD\nThe request is denied. ${reasons[0]?.message}`,
  );
});

test('a press still counts when Telegram takes no answer to it, or has numbered its updates anew', async () => {
  const { approve, press, telegram } = await startWithCard();
  telegram.state.pressesExpire = true;
  const { emptyPolls } = telegram.state;
  await until(() => telegram.state.emptyPolls > emptyPolls + 1 || telegram.endPoll());
  telegram.renumber();
  expect((await press(TRADER_ID, approve)).status).toBe('done');
});

test('a bot that another program uses is refused by name, and the earlier pairing stays', async () => {
  const { pair, trader, telegram } = await startWithChannels();
  await pair(false);
  telegram.state.hasWebhook = true;
  await expect(trader('pair_telegram', {})).rejects.toThrow(/Another program is using this bot/);
  expect((await trader('get_alert_settings', {})).telegram.paired_with).toBe('User 7001');
});
