import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { HOUR_MS, MINUTE_MS, toIso } from '#shared/units';
import { calendarWeek } from '../../../../tests/support/calendar';
import { NOW, startRig } from '../../../../tests/support/rig';

async function startWithFeed(env = {}) {
  const feed = { asked: 0, status: 200, headers: {}, body: calendarWeek(NOW) };
  const server = createServer((_, response) => {
    feed.asked++;
    response.writeHead(feed.status, feed.headers).end(feed.body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const rig = await startRig({ env: { COUNTERSIGN_CALENDAR_URL: url, ...env } });
  const status = async () => (await rig.trader('get_calendar_status', {})).status;
  const expectFetchAfter = async (ms: number) => {
    await rig.clock.advance(ms);
    await expect.poll(status).toMatchObject({ fetched_at: toIso(rig.clock.now()), error: null });
  };
  return { ...rig, feed, status, expectFetchAfter };
}

describe('the calendar feed', () => {
  it('is asked at the start and every four hours, however often the app restarts', async () => {
    const { agent, trader, clock, feed, restart, expectFetchAfter } = await startWithFeed();
    await expectFetchAfter(0);
    expect((await agent('get_economic_calendar', {})).complete).toBe(true);
    await expect(trader('refresh_calendar', {})).rejects.toThrow(/Try again in 5 min/);

    await restart();
    await clock.advance(3 * HOUR_MS);
    await expectFetchAfter(HOUR_MS);
    expect(feed.asked).toBe(2);
  });

  it('keeps what it had when refused, and waits as long as it is told to', async () => {
    const { agent, trader, clock, feed, expectFetchAfter } = await startWithFeed();
    await expectFetchAfter(0);
    await clock.advance(5 * MINUTE_MS);
    Object.assign(feed, { status: 429, headers: { 'retry-after': '1800' } });
    expect((await trader('refresh_calendar', {})).status.error).toMatch(/HTTP 429/);
    expect((await agent('get_economic_calendar', {})).events).toHaveLength(5);

    Object.assign(feed, { status: 200, headers: {} });
    await clock.advance(29 * MINUTE_MS);
    await expectFetchAfter(MINUTE_MS);
    expect(feed.asked).toBe(3);
  });

  it('is left alone while switched off', async () => {
    const { trader, clock, feed, expectFetchAfter } = await startWithFeed();
    await trader('set_calendar_feed', { enabled: false });
    await clock.advance(HOUR_MS);
    await trader('set_calendar_feed', { enabled: true });
    await expectFetchAfter(MINUTE_MS);
    expect(feed.asked).toBe(1);
  });

  it('is never asked by an offline app', async () => {
    const { trader, clock, feed } = await startWithFeed({ COUNTERSIGN_OFFLINE: '1' });
    await clock.advance(HOUR_MS);
    await expect(trader('refresh_calendar', {})).rejects.toThrow(/COUNTERSIGN_OFFLINE/);
    expect(feed.asked).toBe(0);
  });
});
