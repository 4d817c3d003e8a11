import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { expect, test } from '@playwright/test';
import { onPath } from '../support/chromium';
import { tempFolder } from '../support/files';
import { connectAgent, serve, smallEntry } from '../support/processes';

const PROGRAMS = ['xvfb-run', 'dbus-run-session', 'dunst', 'notify-send'];

/** A private X display and message bus, with dunst set to pick Approve from a toast's buttons. */
async function startDesktop(config: string) {
  const script = 'echo "$DISPLAY $XAUTHORITY $DBUS_SESSION_BUS_ADDRESS"; dunst -config "$0" & read _; kill $!';
  const session = spawn('xvfb-run', ['-a', 'dbus-run-session', '--', 'sh', '-c', script, config], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  let env = { DISPLAY: '', XAUTHORITY: '', DBUS_SESSION_BUS_ADDRESS: '' };
  for await (const line of createInterface(session.stdout)) {
    const [DISPLAY = '', XAUTHORITY = '', DBUS_SESSION_BUS_ADDRESS = ''] = line.split(' ');
    env = { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS };
    break;
  }
  session.stdout.resume();
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { env: { ...process.env, ...env }, encoding: 'utf8' });
  // Asking for dunst before it has its name would make the bus start another, without our configuration.
  const names = () =>
    run(
      'dbus-send',
      '--session',
      '--print-reply',
      '--dest=org.freedesktop.DBus',
      '/',
      'org.freedesktop.DBus.ListNames',
    );
  await expect.poll(names).toContain('org.freedesktop.Notifications');
  return { env, dunstctl: (...args: string[]) => run('dunstctl', ...args).trim(), stop: () => session.stdin.end() };
}

test('a real toast’s Approve button fills an order, and a decision elsewhere takes the toast down', async () => {
  test.skip(!PROGRAMS.every(onPath), `needs ${PROGRAMS.join(', ')}`);
  const folder = tempFolder();
  const desktop = await startDesktop(folder.write('dunstrc', '[global]\ndmenu = grep -m1 Approve\n'));
  const app = await serve(folder.file('app.db'), desktop.env);
  const agent = await connectAgent(folder.file('app.db'));
  const displayed = () => desktop.dunstctl('count', 'displayed');
  try {
    const entry = await smallEntry(agent.call);
    const { request_id } = await agent.call('execute_trade', { ...entry, wait_seconds: 0 });
    await expect.poll(displayed).toBe('1');
    await app.call('decide_trade_request', { request_id, decision: 'reject' });
    await expect.poll(displayed).toBe('0');

    const filled = agent.call('execute_trade', entry);
    await expect.poll(displayed).toBe('1');
    desktop.dunstctl('context');
    expect(await filled).toMatchObject({ status: 'done', decided_by: { kind: 'person', surface: 'toast' } });
    expect((await agent.call('list_positions', {})).positions).toHaveLength(1);
  } finally {
    await agent.close();
    await app.stop();
    desktop.stop();
    folder.remove();
  }
});
