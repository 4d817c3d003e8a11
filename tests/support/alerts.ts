import { expect, onTestFinished } from 'vitest';
import { startDiscord, startSmtp, startTelegram } from './channel-servers';
import { memoryKeyring } from './memory-keyring';
import { smallEntry } from './processes';
import { startRig } from './rig';

export const TRADER_ID = 7001;

export const until = (holds: () => unknown) => expect.poll(holds, { interval: 10, timeout: 20_000 }).toBeTruthy();

/** The app beside a local Telegram, Discord and mail server, none of them connected yet. */
export async function startWithChannels() {
  const [telegram, discord, smtp] = await Promise.all([startTelegram(), startDiscord(), startSmtp()]);
  onTestFinished(() => {
    for (const server of [telegram, discord, smtp]) server.close();
  });
  const env = { COUNTERSIGN_OFFLINE: '1', COUNTERSIGN_TELEGRAM_API: telegram.origin };
  const rig = await startRig({ env, keyring: memoryKeyring() });
  const deliveries = async () => (await rig.trader('list_deliveries', { limit: 200 })).deliveries;

  return {
    ...rig,
    ...{ telegram, discord, smtp, deliveries },
    propose: async () => rig.agent('execute_trade', { ...(await smallEntry(rig.agent)), wait_seconds: 0 }),

    /** Waits until the newest delivery has been tried this often, and gives it. */
    async tried(attempts: number) {
      await until(async () => (await deliveries())[0]?.attempts === attempts);
      return (await deliveries())[0];
    },

    async pair(approvals: boolean) {
      const { code } = await rig.trader('pair_telegram', { bot_token: telegram.token, approvals });
      telegram.write(TRADER_ID, `/start ${code}`);
      await until(() => telegram.sent.at(-1)?.text === 'Paired with Countersign.');
      telegram.sent.length = 0;
    },
  };
}
